"""The two kinds of batched upsert that the recorders use."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.store.database import upsert

Rows = Sequence[Mapping[str, object]]


async def overwrite(connection: AsyncConnection, table: Table, rows: Rows) -> None:
    await _merge(connection, table, rows, adding=False)


async def accumulate(connection: AsyncConnection, table: Table, rows: Rows) -> None:
    """Adds each row's figures to those that are stored under its key."""
    await _merge(connection, table, rows, adding=True)


async def _merge(connection: AsyncConnection, table: Table, rows: Rows, *, adding: bool) -> None:
    if not rows:
        return
    statement = upsert(connection, table)
    new = statement.excluded
    values = {
        column.name: column + new[column.name] if adding else new[column.name]
        for column in table.c
        if not column.primary_key
    }
    merging = statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
    await connection.execute(merging, rows)
