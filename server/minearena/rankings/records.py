"""Won and lost: each player's tally for each mode, and against each rival."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from msgspec import Struct
from sqlalchemy import Row, bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.match.shared import Shared
from minearena.protocol.outgoing import PlayerName
from minearena.rankings.tables import rivalries, tallies
from minearena.rankings.writing import accumulate
from minearena.store.results import FinishedGame
from minearena.store.tables import players

RIVALS_SHOWN = 5

_TALLIES = select(tallies).where(tallies.c.player_id == bindparam("player"))
_RIVALRIES = (
    select(rivalries, players.c.name, players.c.guest, players.c.bot)
    .join(players, players.c.id == rivalries.c.rival_id)
    .where(rivalries.c.player_id == bindparam("player"))
)
_MOST_PLAYED = _RIVALRIES.order_by(rivalries.c.games.desc(), rivalries.c.rival_id.desc()).limit(
    RIVALS_SHOWN
)
_RIVALRY = _RIVALRIES.where(rivalries.c.rival_id == bindparam("rival"))


class Tally(Struct):
    games: int
    wins: int


class Rivalry(Struct):
    rival: PlayerName
    wins: int
    losses: int
    draws: int


async def record_tallies(connection: AsyncConnection, finished: Sequence[FinishedGame]) -> None:
    decided = [game for game in finished if not game.match.void]
    by_mode = [
        {
            "player_id": standing.player,
            "mode": game.match.settings.mode,
            "games": 1,
            "wins": int(standing.player in game.winners),
        }
        for game in decided
        for standing in game.standings
    ]
    by_rival = [
        {
            "player_id": own.player,
            "rival_id": other.player,
            "games": 1,
            "wins": int(own.rank < other.rank),
            "losses": int(own.rank > other.rank),
        }
        for game in decided
        if len(game.standings) == 2 and not isinstance(game.match, Shared)
        for own, other in permutations(game.standings)
    ]
    await accumulate(connection, tallies, by_mode)
    await accumulate(connection, rivalries, by_rival)


async def tallies_of(connection: AsyncConnection, player_id: str) -> dict[str, Tally]:
    rows = await connection.execute(_TALLIES, {"player": player_id})
    return {row.mode: Tally(row.games, row.wins) for row in rows}


async def most_played(connection: AsyncConnection, player_id: str) -> list[Rivalry]:
    return [_rivalry(row) for row in await connection.execute(_MOST_PLAYED, {"player": player_id})]


async def head_to_head(
    connection: AsyncConnection, player_id: str, rival_id: str
) -> Rivalry | None:
    row = (await connection.execute(_RIVALRY, {"player": player_id, "rival": rival_id})).first()
    return _rivalry(row) if row else None


async def forget_as_a_rival(connection: AsyncConnection, player_id: str) -> None:
    """Finds the other side's rows through the player's own, which must still be there."""
    own = rivalries.alias()
    their_rivals = select(own.c.rival_id).where(own.c.player_id == player_id)
    mirrored = rivalries.c.player_id.in_(their_rivals) & (rivalries.c.rival_id == player_id)
    await connection.execute(delete(rivalries).where(mirrored))


def _rivalry(row: Row[Any]) -> Rivalry:
    rival = PlayerName(row.rival_id, row.name, row.guest, bot=row.bot)
    return Rivalry(rival, row.wins, row.losses, row.games - row.wins - row.losses)
