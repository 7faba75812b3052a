"""Brings a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, func, select, text

from minearena.errors import RefusalError
from minearena.resources import resource_folder
from minearena.store.database import DATABASE_ERRORS, Database, describe, is_postgres

_MIGRATION_LOCK = int.from_bytes(b"minearen")
# The last two: the URL holds an option that the driver does not know, or a bad value for one.
_FAILURES: tuple[type[Exception], ...] = (*DATABASE_ERRORS, TypeError, ValueError)


async def migrate(database: Database, revision: str = "head") -> None:
    # Rendering a URL hides its password, unless that is in the query.
    place = database.url.set(drivername=database.url.get_backend_name(), query={})
    try:
        async with database.write() as connection:
            if is_postgres(connection):
                await connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
                # Alembic takes no lock of its own, and nodes may start together.
                await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            await connection.run_sync(_upgrade, revision)
    except CommandError as error:
        message = f"The database at {place} is from a newer Minearena: {describe(error)}."
        raise RefusalError("newer_database", message) from None
    except _FAILURES as error:
        message = f"Cannot use the database at {place}: {describe(error)}."
        raise RefusalError("unavailable", message) from None


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resource_folder("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)
