"""Runs one job on a database, outside any server."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.cli.flags import database_url, sqlite_file
from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.store.database import Database
from minearena.store.migrate import failures_explained

Outcome = TypeVar("Outcome")


def run_on(url: URL, job: Callable[[Database], Awaitable[Outcome]]) -> Outcome:
    async def run() -> Outcome:
        database = Database(url)
        try:
            return await job(database)
        finally:
            await database.close()

    return asyncio.run(run())


def run_in_transaction(
    arguments: argparse.Namespace,
    job: Callable[[AsyncConnection], Awaitable[Outcome]],
    *,
    writing: bool,
) -> Outcome:
    """On the database that the flags name, which must exist. A server may be using it."""
    url = database_url(arguments)
    file = sqlite_file(url)
    if file is not None and not file.is_file():
        raise RefusalError(
            "no_such_database", verbatim(f"There is no Minearena database at {file}.")
        )

    async def run(database: Database) -> Outcome:
        with failures_explained(database):
            async with database.write() if writing else database.snapshot() as connection:
                return await job(connection)

    return run_on(url, run)
