"""The random id that tells this arena from another on the same host or the same Redis.

A copy of a database is another arena. So the id is kept under the database's file or name, and a
backup leaves it out. Nothing is lost when it changes: `web/identity.py` finds the old logins.
"""

from pathlib import Path

from sqlalchemy import Column, String, Table, Text, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.identifiers import new_id
from minearena.store.database import Database, is_postgres, upsert
from minearena.store.tables import metadata

arena_identity = Table(
    "arena_identity",
    metadata,
    Column("place", Text, primary_key=True),
    Column("id", String(12), nullable=False),
    # Where players reached the node that started last.
    Column("address", Text),
)


async def arena_id(database: Database) -> str:
    """The first node to ask makes it."""
    async with database.write() as connection:
        place = await _place_of(connection)
        first = upsert(connection, arena_identity).values(place=place, id=new_id())
        await connection.execute(first.on_conflict_do_nothing())
        found = await connection.execute(select(arena_identity.c.id).filter_by(place=place))
        return str(found.scalar_one())


async def note_address(connection: AsyncConnection, arena: str, address: str) -> None:
    await connection.execute(update(arena_identity).filter_by(id=arena).values(address=address))


async def last_address(connection: AsyncConnection) -> str | None:
    query = select(arena_identity.c.address).filter_by(place=await _place_of(connection))
    address: str | None = await connection.scalar(query)
    return address


async def _place_of(connection: AsyncConnection) -> str:
    if is_postgres(connection):
        # Not the URL's, since nodes may reach one database by different names.
        return str(await connection.scalar(select(func.current_database())))
    return Path(str(connection.engine.url.database)).resolve().as_uri()
