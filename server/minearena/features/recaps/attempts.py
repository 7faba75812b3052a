"""The finished attempts at one board: whose they are, their order, and which of them are shown."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import CompoundSelect, Row, Select, String, case, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.outgoing import PlayerName, PlayerState
from minearena.store.former_guests import guests_of
from minearena.store.players import IS_DELETED, name_in
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import games, players, results

# More would be too many lines to tell apart in one chart.
MOST_BOARDS = 8
MOST_LISTED = 1000
LEADERS = 3

# It has the columns `player_id` and `game_id`, for games of one seat.
Games = Select[*tuple[Any, ...]]
Players = Select[str] | CompoundSelect[str]


class RecapAttempt(Struct):
    player: PlayerName
    game: str
    state: PlayerState
    # These two only for a cleared board.
    rank: int | None
    time_ms: int | None
    mistakes: int


async def own_result(
    connection: AsyncConnection, played: Games, player_id: str
) -> Row[*tuple[Any, ...]] | None:
    """Held or void too. Of the player's own and those from their time as a guest, a clear first."""
    ids = [player_id, *await guests_of(connection, player_id)]
    attempts = played.subquery()
    query = (
        select(results, games.c.void)
        .join_from(attempts, results, results.c.game_id == attempts.c.game_id)
        .join(games, games.c.id == results.c.game_id)
        .where(attempts.c.player_id.in_(ids))
        .order_by(results.c.state != "cleared", attempts.c.player_id != player_id, games.c.id)
    )
    return (await connection.execute(query.limit(1))).first()


async def read_attempts(
    connection: AsyncConnection,
    played: Games,
    among: Players | None,
    viewer_id: str | None,
    own_game: str | None,
) -> list[RecapAttempt]:
    """The best first, with the viewer's however far down it is. None is held, void or unlisted."""
    query = _listed(played, among, viewer_id, own_game)
    rows = list(await connection.execute(query.limit(MOST_LISTED)))
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(rows, start=1):
        if row.state == "cleared":
            ranks.setdefault((row.played_ms, row.mistakes), place)
    if len(rows) == MOST_LISTED and all(row.id != viewer_id for row in rows):
        rows += await connection.execute(query.where(players.c.id == viewer_id))
    return [
        RecapAttempt(
            name_in(row),
            row.game_id,
            row.state,
            ranks.get((row.played_ms, row.mistakes)) if row.state == "cleared" else None,
            row.played_ms if row.state == "cleared" else None,
            row.mistakes,
        )
        for row in rows
    ]


def pick(
    attempts: Sequence[RecapAttempt], viewer_id: str | None, wanted: Sequence[str]
) -> list[RecapAttempt]:
    """Those `wanted` that are there. Otherwise the leaders, the viewer and their neighbours."""
    if chosen := [attempt for attempt in attempts if attempt.player.id in wanted]:
        return chosen
    own = next((place for place, each in enumerate(attempts) if each.player.id == viewer_id), 0)
    nearest = sorted(range(len(attempts)), key=lambda place: (place >= LEADERS, abs(place - own)))
    return [attempts[place] for place in sorted(nearest[:MOST_BOARDS])]


def _listed(
    played: Games, among: Players | None, viewer_id: str | None, own_game: str | None
) -> Select[*tuple[Any, ...]]:
    """A daily that was played as a guest is on no table of the account's, so only they see it."""
    player_id, game_id = played.selected_columns["player_id", "game_id"]
    others = played.with_only_columns(player_id, game_id)
    others = others.where(player_id != viewer_id, game_id != own_game)
    own = select(players.c.id, literal(own_game, String)).where(players.c.id == viewer_id)
    if among is not None:
        others, own = others.where(player_id.in_(among)), own.where(players.c.id.in_(among))
    attempts = others.union_all(own).subquery()
    is_cleared = results.c.state == "cleared"
    return (
        select(*players.c["id", "name", "guest", "bot"])
        .add_columns(*results.c["game_id", "state", "played_ms", "mistakes"])
        .join_from(attempts, results, results.c.game_id == attempts.c.game_id)
        .join(games, games.c.id == attempts.c.game_id)
        .join(players, players.c.id == attempts.c.player_id)
        .where(results.c.held.is_(None), games.c.void.is_not(True), ~UNLISTED, ~IS_DELETED)
        .order_by(
            results.c.opened.desc(),
            case((is_cleared, results.c.played_ms), else_=0),
            results.c.mistakes,
            players.c.id,
        )
    )
