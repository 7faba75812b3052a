"""A Glicko-2 rating for each player and level. Each rated game is a rating period of its own."""

from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec import Struct
from sqlalchemy import Executable, Integer, bindparam, insert, literal_column, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.match.glicko import Outcome, Rating, rate, score_of
from minearena.rankings import ladders
from minearena.rankings.ladders import Entry, Slot
from minearena.rankings.periods import moment
from minearena.rankings.tables import rating_changes, ratings
from minearena.rankings.writing import overwrite
from minearena.store.results import FinishedGame
from minearena.store.tables import results

LADDER_PREFIX = "rating/"
GRAPH_POINTS = 100

# By player and level.
Ratings = dict[tuple[str, str], Rating]

_RATINGS = select(ratings).where(ratings.c.player_id.in_(bindparam("players", expanding=True)))


def _graph_query() -> Executable:
    """A look-up for each point: given a list of numbers, PostgreSQL scans the whole career."""
    steps = select(literal_column("0", Integer).label("step")).cte(recursive=True)
    steps = steps.union_all(select(steps.c.step + 1).where(steps.c.step < GRAPH_POINTS - 1))
    spread = 1 + (ratings.c.games - 1) * steps.c.step // (GRAPH_POINTS - 1)
    career: dict[str, object] = {"player_id": bindparam("player"), "level": bindparam("level")}
    numbers = select(spread.label("number")).distinct().select_from(ratings).filter_by(**career)
    points = numbers.join(steps, true()).subquery()
    figures = [
        select(rating_changes.c[name]).filter_by(**career, number=points.c.number).scalar_subquery()
        for name in ("finished_ms", "rating_after", "game_id")
    ]
    return select(points.c.number, *figures).order_by(points.c.number)


_GRAPH = _graph_query()


class RatingView(Struct):
    rating: int
    deviation: int
    provisional: bool
    games: int
    # None on the profile of a player who is off the tables.
    rank: int | None


class RatingChange(Struct):
    player: str
    before: int
    after: int
    provisional: bool


class GraphPoint(Struct):
    number: int
    at: datetime
    rating: int
    game: str


def rating_ladder(level: str, *, established: bool = False) -> str:
    return f"{LADDER_PREFIX}{level}/{'established' if established else 'all'}"


def rating_view(rating: Rating, rank: int | None) -> RatingView:
    rounded = round(rating.rating), round(rating.deviation)
    return RatingView(*rounded, rating.provisional, rating.games, rank)


async def ratings_of(connection: AsyncConnection, player_ids: Collection[str]) -> Ratings:
    rows = await connection.execute(_RATINGS, {"players": list(player_ids)})
    return {(player_id, level): Rating(*figures) for player_id, level, *figures in rows}


async def rating_of(connection: AsyncConnection, player_id: str, level: str) -> Rating:
    """A newcomer's, for one who has no rated game on this level."""
    return (await ratings_of(connection, [player_id])).get((player_id, level), Rating())


async def changes_in(connection: AsyncConnection, game_id: str) -> list[RatingChange]:
    """In the order of the standings."""
    changes = rating_changes.c
    its_result = (results.c.game_id == changes.game_id) & (results.c.player_id == changes.player_id)
    rows = await connection.execute(
        select(changes.player_id, changes.rating_before, changes.rating_after, changes.provisional)
        .join(results, its_result)
        .where(changes.game_id == game_id)
        .order_by(results.c.position)
    )
    return [RatingChange(*row) for row in rows]


async def graph_of(connection: AsyncConnection, player_id: str, level: str) -> list[GraphPoint]:
    """The rating after evenly spaced games, the first and the last among them."""
    wanted = {"player": player_id, "level": level}
    return [
        GraphPoint(number, moment(finished_ms), rating, game_id)
        for number, finished_ms, rating, game_id in await connection.execute(_GRAPH, wanted)
    ]


async def record_ratings(connection: AsyncConnection, finished: Sequence[FinishedGame]) -> None:
    rated = [
        (game, level)
        for game in finished
        if game.match.rated and not game.match.void and (level := game.match.settings.level)
        # An account can declare itself a bot between a duel and its rematch.
        if not any(standing.bot for standing in game.standings)
    ]
    if not rated:
        return
    player_ids = {standing.player for game, _ in rated for standing in game.standings}
    current = await ratings_of(connection, player_ids)
    moved: Ratings = {}
    changes = []
    entries: dict[Slot, Entry | None] = {}
    # In turn, since a player's second game in this batch starts from the first one's outcome.
    for game, level in rated:
        for player_id, after in _ratings_after(game, level, current).items():
            before = current.get((player_id, level), Rating())
            current[player_id, level] = moved[player_id, level] = after
            changes.append(_change_row(game, level, player_id, before, after))
            entries |= entries_for(player_id, level, after, game.id, game.finished_ms)
    await connection.execute(insert(rating_changes), changes)
    rows = [
        {"player_id": player_id, "level": level, **rating._asdict()}
        for (player_id, level), rating in moved.items()
    ]
    await overwrite(connection, ratings, rows)
    await ladders.replace(connection, entries)


def _ratings_after(game: FinishedGame, level: str, current: Ratings) -> dict[str, Rating]:
    ranks = {standing.player: standing.rank for standing in game.standings}
    before = {player: current.get((player, level), Rating()) for player in ranks}
    after = {}
    for player, rank in ranks.items():
        rivals = [rival for rival in ranks if rival != player]
        outcomes = [Outcome(before[rival], score_of(rank, ranks[rival])) for rival in rivals]
        after[player] = rate(before[player], outcomes)
    return after


def _change_row(
    game: FinishedGame, level: str, player_id: str, before: Rating, after: Rating
) -> dict[str, object]:
    return {
        "player_id": player_id,
        "level": level,
        "number": after.games,
        "game_id": game.id,
        "finished_ms": game.finished_ms,
        "rating_before": round(before.rating),
        "rating_after": round(after.rating),
        "provisional": after.provisional,
    }


def entries_for(
    player_id: str, level: str, rating: Rating, game_id: str, finished_ms: int
) -> dict[Slot, Entry | None]:
    entry = Entry(rating_ladder(level), player_id, -round(rating.rating), game_id, finished_ms)
    established = entry._replace(ladder=rating_ladder(level, established=True))
    return {entry.slot: entry, established.slot: None if rating.provisional else established}
