"""Counts finished games, and takes voided ones back.

Both run while the players' rows are locked, so what they read cannot change before they write.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.names import FORMER_PLAYER
from minearena.quests.deeds import Credit, credits_of
from minearena.quests.goals import GOALS, goals_of
from minearena.quests.seasons import month_at
from minearena.quests.tables import credited_games, progress, season_scores
from minearena.rankings.periods import PERIODS, period_name
from minearena.rankings.writing import accumulate, overwrite
from minearena.store.results import FinishedGame
from minearena.store.tables import players, results

# Beyond it only quests and achievements pay, so a season is not won by grinding.
GAME_XP_A_DAY = 300
# Its row of `progress` has the day's experience from games as its steps.
GAME_XP_TALLY = "game-xp"

_PEOPLE = select(players.c.id).where(
    players.c.id.in_(bindparam("players", expanding=True)),
    ~players.c.bot,
    players.c.name != FORMER_PLAYER,
)
_PROGRESS = select(progress).where(
    progress.c.player_id.in_(bindparam("players", expanding=True)),
    progress.c.period.in_(bindparam("periods", expanding=True)),
)


@dataclass
class Tally:
    """A row of `progress`."""

    player_id: str
    period: str
    goal: str
    steps: int = 0
    xp: int = 0
    game_id: str | None = None
    reached_ms: int | None = None


async def tallies_at(
    connection: AsyncConnection, player_ids: Iterable[str], moments_ms: Iterable[int]
) -> list[Tally]:
    """Those of the days and weeks that hold these moments, and of all time."""
    periods = {period_name(period, at_ms) for at_ms in moments_ms for period in PERIODS}
    rows = await connection.execute(
        _PROGRESS, {"players": list(player_ids), "periods": list(periods)}
    )
    return [Tally(*row) for row in rows]


async def record(connection: AsyncConnection, finished: Sequence[FinishedGame]) -> None:
    """Five statements for a whole batch, and none if no game in it counts."""
    earned = [(game, *credit) for game in finished for credit in credits_of(game.match)]
    if not earned:
        return
    seated = list({player_id for _, player_id, _ in earned})
    people = set(await connection.scalars(_PEOPLE, {"players": seated}))
    if not people:
        return
    book = _Book(await tallies_at(connection, people, (game.finished_ms for game in finished)))
    rows = [book.add(game, player, credit) for game, player, credit in earned if player in people]
    await connection.execute(insert(credited_games), rows)
    await book.save(connection)


async def void(connection: AsyncConnection, game_id: str) -> None:
    seated = select(results.c.player_id).where(results.c.game_id == game_id)
    removal = delete(credited_games).where(
        credited_games.c.player_id.in_(seated), credited_games.c.game_id == game_id
    )
    rows = (await connection.execute(removal.returning(credited_games))).all()
    if not rows:
        return
    finished_ms = rows[0].finished_ms
    tallies = await tallies_at(connection, (row.player_id for row in rows), [finished_ms])
    book = _Book(tallies)
    for row in rows:
        book.take_back(row.player_id, finished_ms, row.xp, row.goals.split())
    await book.save(connection)


async def forget(connection: AsyncConnection, player_id: str) -> None:
    for table in (progress, credited_games, season_scores):
        await connection.execute(delete(table).where(table.c.player_id == player_id))


class _Book:
    """Some players' tallies, changed in memory and then saved together."""

    def __init__(self, stored: Iterable[Tally]) -> None:
        self._tallies = {(each.player_id, each.period, each.goal): each for each in stored}
        self._changed: set[tuple[str, str, str]] = set()
        self._gains: Counter[tuple[str, str]] = Counter()

    def add(self, game: FinishedGame, player_id: str, credit: Credit) -> dict[str, object]:
        """Gives the game's row of `credited_games`."""
        at_ms, month = game.finished_ms, month_at(game.finished_ms)
        paid = self._edit(player_id, period_name("today", at_ms), GAME_XP_TALLY)
        xp = max(0, min(credit.xp, GAME_XP_A_DAY - paid.steps))
        paid.steps += xp
        self._gains[player_id, month] += xp
        advanced = []
        for period, goals in goals_of(player_id, at_ms).items():
            name = period_name(period, at_ms)
            for goal in (goal for goal in goals if goal.deed in credit.deeds):
                advanced.append(goal.id)
                tally = self._edit(player_id, name, goal.id)
                tally.steps += 1
                if tally.steps >= goal.steps and tally.reached_ms is None:
                    tally.xp, tally.game_id, tally.reached_ms = goal.xp, game.id, at_ms
                    self._gains[player_id, month] += goal.xp
        key = {"player_id": player_id, "game_id": game.id}
        return key | {"finished_ms": at_ms, "xp": xp, "goals": " ".join(advanced)}

    def take_back(self, player_id: str, at_ms: int, xp: int, goal_ids: Sequence[str]) -> None:
        self._edit(player_id, period_name("today", at_ms), GAME_XP_TALLY).steps -= xp
        self._gains[player_id, month_at(at_ms)] -= xp
        for key in self._tallies:
            owner, _, goal_id = key
            if owner != player_id or goal_id not in goal_ids:
                continue
            tally = self._edit(*key)
            tally.steps -= 1
            if tally.reached_ms is not None and tally.steps < GOALS[goal_id].steps:
                # From the month that was paid, which may be later than the game's.
                self._gains[player_id, month_at(tally.reached_ms)] -= tally.xp
                tally.xp, tally.game_id, tally.reached_ms = 0, None, None

    async def save(self, connection: AsyncConnection) -> None:
        await overwrite(connection, progress, [vars(self._tallies[key]) for key in self._changed])
        gains = [
            {"player_id": player_id, "month": month, "xp": xp}
            for (player_id, month), xp in self._gains.items()
            if xp
        ]
        await accumulate(connection, season_scores, gains)

    def _edit(self, player_id: str, period: str, goal: str) -> Tally:
        key = (player_id, period, goal)
        self._changed.add(key)
        return self._tallies.setdefault(key, Tally(*key))
