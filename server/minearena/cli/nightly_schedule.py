"""When a server on SQLite backs itself up: each night, or as soon after as it is running."""

import asyncio
import logging
import os
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import URL

from minearena.cli.nightly_backup import file_for, make_backup
from minearena.common.clock import Clock
from minearena.common.worker_process import WorkerProcess

log = logging.getLogger(__name__)

# On the computer's own clock, and after the hours that daylight saving skips or repeats.
NIGHT_HOUR = 4
LOOK_MS = 60_000
RETRY_MS = 60 * 60_000
_NICENESS = 19


@dataclass(frozen=True)
class NightlyBackups:
    database_url: URL
    folder: Path
    keep: int

    async def run(self, clock: Clock) -> None:
        while True:
            await clock.sleep(LOOK_MS)
            file = file_for(self.folder, last_night(clock.now()))
            # In a thread, since the folder may be on a network share that has gone away.
            if not await asyncio.to_thread(os.path.exists, file) and not await self._make(file):
                await clock.sleep(RETRY_MS)

    async def _make(self, file: Path) -> bool:
        worker = WorkerProcess(_NICENESS)
        work = partial(make_backup, self.database_url, file, self.keep)
        abandoned = False
        try:
            outcome = await asyncio.to_thread(worker.run, work, lambda: not abandoned)
        except asyncio.CancelledError:
            abandoned = True
            raise
        except (OSError, EOFError):
            log.error("The nightly backup failed: its process could not start, or was killed.")
            return False
        await asyncio.to_thread(worker.stop)
        if outcome.error is not None:
            log.error("The nightly backup failed, and is tried again in an hour. %s", outcome.error)
            return False
        for damaged in outcome.value:
            log.warning("%s is damaged, so an older backup is kept in its place.", damaged)
        log.info("Backed up to %s, and checked that it restores.", file)
        return True


def last_night(now_ms: int) -> date:
    local = datetime.fromtimestamp(now_ms / 1000).astimezone()
    return (local - timedelta(hours=NIGHT_HOUR)).date()
