"""The two kinds of batched upsert that the recorders use."""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.store.database import is_postgres

Rows = Sequence[Mapping[str, object]]


async def overwrite(connection: AsyncConnection, table: Table, rows: Rows) -> None:
    await _merge(connection, table, rows, adding=False)


async def accumulate(connection: AsyncConnection, table: Table, rows: Rows) -> None:
    """Adds each row's figures to those that are stored under its key."""
    await _merge(connection, table, rows, adding=True)


async def _merge(connection: AsyncConnection, table: Table, rows: Rows, *, adding: bool) -> None:
    if rows:
        await connection.execute(_merging(table, is_postgres(connection), adding), rows)


# Building one of these takes longer than running it.
@cache
def _merging(table: Table, on_postgres: bool, adding: bool) -> Executable:
    statement = postgresql.insert(table) if on_postgres else sqlite.insert(table)
    new = statement.excluded
    values = {
        column.name: column + new[column.name] if adding else new[column.name]
        for column in table.c
        if not column.primary_key
    }
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
