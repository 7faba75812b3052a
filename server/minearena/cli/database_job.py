"""Runs one job on a database, outside any server."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy import URL

from minearena.store.database import Database

Outcome = TypeVar("Outcome")


def run_on(url: URL, job: Callable[[Database], Awaitable[Outcome]]) -> Outcome:
    async def run() -> Outcome:
        database = Database(url)
        try:
            return await job(database)
        finally:
            await database.close()

    return asyncio.run(run())
