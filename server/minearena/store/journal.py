"""The commands of games under way, a row each."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.store import nodes
from minearena.store.database import Database
from minearena.store.tables import journal

# The game's id, the command's number in it, and the packed command.
JournalEntry = tuple[str, int, bytes]

# The lease check and all the rows in one statement: one round trip, with no BEGIN or COMMIT.
_APPEND_UNDER_LEASE = f"""
    INSERT INTO journal (game_id, sequence, command)
    SELECT * FROM unnest($2::text[], $3::int[], $4::bytea[])
    WHERE EXISTS (
        SELECT FROM nodes
        WHERE id = $1 AND beat_ms >= extract(epoch FROM clock_timestamp()) * 1000 - {nodes.LEASE_MS}
        FOR KEY SHARE
    )
"""
_CLEAR = delete(journal).where(journal.c.game_id.in_(bindparam("games", expanding=True)))
_NO_ROWS = "INSERT 0 0"
_APPEND_ON_SQLITE = "INSERT INTO journal (game_id, sequence, command) VALUES (?, ?, ?)"


async def commit(database: Database, node: str, entries: list[JournalEntry]) -> None:
    """In a transaction of their own, and only while the node holds its lease."""
    if not entries:
        return
    if database.is_postgres:
        columns = zip(*entries, strict=True)
        if await database.execute_directly(_APPEND_UNDER_LEASE, node, *columns) == _NO_ROWS:
            raise nodes.LeaseLostError
        return
    async with database.write_urgently() as connection:
        await nodes.hold_lease(connection, node)
        await connection.exec_driver_sql(_APPEND_ON_SQLITE, entries)


async def append(connection: AsyncConnection, entries: list[JournalEntry]) -> None:
    """In a transaction that already holds the lease."""
    if entries:
        rows = [dict(zip(journal.c.keys(), entry, strict=True)) for entry in entries]
        await connection.execute(insert(journal), rows)


async def read(connection: AsyncConnection, game_id: str) -> Sequence[bytes]:
    query = select(journal.c.command).where(journal.c.game_id == game_id)
    return (await connection.scalars(query.order_by(journal.c.sequence))).all()


async def clear(connection: AsyncConnection, game_ids: Sequence[str]) -> None:
    await connection.execute(_CLEAR, {"games": game_ids})
