"""Players, and the tokens that identify them."""

import hashlib
import secrets
from collections.abc import Iterable

from msgspec import Struct
from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.identifiers import new_id
from minearena.protocol.outgoing import PlayerName
from minearena.store.tables import best_times, players, tokens


class BestTime(Struct):
    level: str
    no_guess: bool
    time_ms: int
    game: str


class Record(Struct):
    id: str
    name: str
    games_played: int
    wins: int
    best_times: list[BestTime]


async def create_guest(connection: AsyncConnection, name: str, now_ms: int) -> PlayerName:
    player = PlayerName(new_id(), name)
    await connection.execute(insert(players).values(id=player.id, name=name, created_ms=now_ms))
    return player


async def issue_token(connection: AsyncConnection, player_id: str, now_ms: int) -> str:
    token = secrets.token_urlsafe(32)
    row = {"hash": _hash(token), "player_id": player_id, "created_ms": now_ms}
    await connection.execute(insert(tokens), row)
    return token


async def player_with_token(connection: AsyncConnection, token: str) -> PlayerName | None:
    query = select(players.c.id, players.c.name).join(tokens).where(tokens.c.hash == _hash(token))
    row = (await connection.execute(query)).first()
    return PlayerName(*row) if row else None


async def rename(connection: AsyncConnection, player_id: str, name: str) -> None:
    await connection.execute(update(players).where(players.c.id == player_id).values(name=name))


async def names_of(connection: AsyncConnection, player_ids: Iterable[str]) -> dict[str, str]:
    query = select(players.c.id, players.c.name).where(players.c.id.in_(player_ids))
    return {row.id: row.name for row in await connection.execute(query)}


async def record_of(connection: AsyncConnection, player_id: str) -> Record | None:
    row = (await connection.execute(select(players).where(players.c.id == player_id))).first()
    if row is None:
        return None
    bests = await connection.execute(
        select(best_times)
        .where(best_times.c.player_id == player_id)
        .order_by(best_times.c.level, best_times.c.no_guess)
    )
    times = [BestTime(best.level, best.no_guess, best.time_ms, best.game_id) for best in bests]
    return Record(row.id, row.name, row.games_played, row.wins, times)


def _hash(token: str) -> bytes:
    # A token is 256 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode()).digest()
