"""Databases that last for one test.

They are made on an event loop of their own, so that a test need not be a coroutine to have one.
"""

import asyncio
import uuid
from contextlib import contextmanager

import asyncpg

from minearena.store.database import Database, read_database_url
from minearena.store.migrate import migrate


def _runner():
    # With a factory, a runner leaves the tests' loop as the current one.
    return asyncio.Runner(loop_factory=asyncio.new_event_loop)


def migrate_now(url):
    database = Database(read_database_url(url))
    with _runner() as runner:
        runner.run(migrate(database))
        runner.run(database.close())


class PostgresDatabases:
    def __init__(self, service_url):
        self._service_url = service_url
        self._runner = _runner()
        self._connection = self._runner.run(asyncpg.connect(service_url))

    def close(self):
        self._runner.run(self._connection.close())
        self._runner.close()

    @contextmanager
    def copy_of(self, template):
        name = f"minearena_test_{uuid.uuid4().hex}"
        self._runner.run(self._connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}"))
        yield f"{self._service_url.rpartition('/')[0]}/{name}"
        self._runner.run(self._connection.execute(f"DROP DATABASE {name} WITH (FORCE)"))
