"""The commands of games under way, a row each."""

from collections.abc import Sequence

from sqlalchemy import delete, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.store import nodes
from minearena.store.database import is_postgres
from minearena.store.tables import journal

# The game's id, the command's number in it, and the packed command.
JournalEntry = tuple[str, int, bytes]

# The lease check and all the rows in one statement: one round trip, with no BEGIN or COMMIT.
_APPEND_UNDER_LEASE = text(
    """
    INSERT INTO journal (game_id, sequence, command)
    SELECT * FROM unnest(CAST(:games AS text[]), CAST(:numbers AS int[]), CAST(:packed AS bytea[]))
    WHERE EXISTS (
        SELECT FROM nodes
        WHERE id = :node AND beat_ms >= extract(epoch FROM clock_timestamp()) * 1000 - :lease_ms
        FOR KEY SHARE
    )
    """
).bindparams(lease_ms=nodes.LEASE_MS)
_APPEND = "INSERT INTO journal (game_id, sequence, command) VALUES (?, ?, ?)"


async def append(connection: AsyncConnection, node: str, entries: list[JournalEntry]) -> None:
    """Only while the node holds its lease."""
    if not entries:
        return
    if not is_postgres(connection):
        await nodes.hold_lease(connection, node)
        await connection.exec_driver_sql(_APPEND, entries)
        return
    games, numbers, packed = zip(*entries, strict=True)
    columns = {"node": node, "games": games, "numbers": numbers, "packed": packed}
    if not (await connection.execute(_APPEND_UNDER_LEASE, columns)).rowcount:
        raise nodes.LeaseLostError


async def read(connection: AsyncConnection, game_id: str) -> Sequence[bytes]:
    query = select(journal.c.command).where(journal.c.game_id == game_id)
    return (await connection.scalars(query.order_by(journal.c.sequence))).all()


async def clear(connection: AsyncConnection, game_ids: Sequence[str]) -> None:
    await connection.execute(delete(journal).where(journal.c.game_id.in_(game_ids)))
