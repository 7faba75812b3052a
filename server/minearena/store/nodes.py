"""Which process owns which room. The database alone decides.

A node's id includes its epoch, which is new at each start and after each failure. Every write to
a room first holds the node's row. Retiring a node deletes that row, so it waits for a write in
flight, and no later one can pass.
"""

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.store.database import database_now_ms
from minearena.store.tables import nodes, rooms

LEASE_MS = 5_000

# FOR KEY SHARE blocks a delete of the row, and lets heartbeats through.
_HOLD_LEASE = (
    select(nodes.c.id)
    .where(nodes.c.id == bindparam("node"))
    .with_for_update(read=True, key_share=True)
)


class LeaseLostError(Exception):
    """This node was given up for dead, and its rooms may be running elsewhere."""


async def register(connection: AsyncConnection, node: str, address: str, now_ms: int) -> None:
    beat_ms = database_now_ms(connection)
    await connection.execute(
        insert(nodes).values(id=node, address=address, beat_ms=beat_ms, clock_ms=now_ms)
    )


async def beat(connection: AsyncConnection, node: str, now_ms: int) -> bool:
    """Renews the lease. False if it is gone."""
    renewal = update(nodes).values(beat_ms=database_now_ms(connection), clock_ms=now_ms)
    return (await connection.execute(renewal.where(nodes.c.id == node))).rowcount > 0


async def hold_lease(connection: AsyncConnection, node: str) -> None:
    if await connection.scalar(_HOLD_LEASE, {"node": node}) is None:
        raise LeaseLostError


async def retire(connection: AsyncConnection, node: str) -> None:
    await _retire(connection, nodes.c.id == node)


async def retire_silent(connection: AsyncConnection) -> None:
    await _retire(connection, nodes.c.beat_ms < database_now_ms(connection) - LEASE_MS)


async def retire_predecessor(connection: AsyncConnection, address: str) -> None:
    """Whoever listened on our address before us is dead, so there is no lease to wait out."""
    await _retire(connection, nodes.c.address == address)


async def _retire(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    retired = await connection.execute(
        delete(nodes).where(which).returning(nodes.c.id, nodes.c.clock_ms)
    )
    for node, last_seen_ms in retired.all():
        orphan = update(rooms).values(owner=None, down_since_ms=last_seen_ms)
        await connection.execute(orphan.where(rooms.c.owner == node))
