"""Results that are marked for a moderator. A mark changes nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.names import FORMER_PLAYER
from minearena.reviews.suspicion import Suspicion
from minearena.reviews.tables import marks
from minearena.store.tables import players


class Mark(NamedTuple):
    player_id: str
    game_id: str
    reason: str
    figure: float
    marked_ms: int
    name: str


async def add_marks(
    connection: AsyncConnection, found: Sequence[tuple[str, Suspicion]], now_ms: int
) -> None:
    """Each comes with the id of its game. Bots and deleted players get none."""
    suspects = players.c.id.in_({suspicion.player_id for _, suspicion in found})
    # Locked in the order that results use, so that a deletion comes wholly before or after.
    query = select(players.c.id).where(suspects, ~players.c.bot, players.c.name != FORMER_PLAYER)
    locking = query.order_by(players.c.id).with_for_update(key_share=True)
    present = set(await connection.scalars(locking))
    rows = [
        {"game_id": game_id, "marked_ms": now_ms, **suspicion._asdict()}
        for game_id, suspicion in found
        if suspicion.player_id in present
    ]
    if rows:
        await connection.execute(insert(marks), rows)


async def newest_marks(connection: AsyncConnection, most: int, player_id: str | None) -> list[Mark]:
    query = select(marks, players.c.name).join(players)
    if player_id is not None:
        query = query.where(marks.c.player_id == player_id)
    newest = query.order_by(marks.c.marked_ms.desc(), *marks.primary_key).limit(most)
    return [Mark(*row) for row in await connection.execute(newest)]


async def clear_result(connection: AsyncConnection, game_id: str, player_id: str) -> bool:
    """False if it had no mark."""
    its_marks = delete(marks).filter_by(player_id=player_id, game_id=game_id)
    return bool((await connection.execute(its_marks)).rowcount)


async def clear_game(connection: AsyncConnection, game_id: str) -> None:
    await connection.execute(delete(marks).filter_by(game_id=game_id))


async def forget(connection: AsyncConnection, player_id: str) -> None:
    await connection.execute(delete(marks).where(marks.c.player_id == player_id))
