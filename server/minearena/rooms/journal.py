"""What you saw is saved: a room's messages wait until the writes before them are committed.

All rooms share each commit. The next batch fills while the last one is being written.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy.exc import DataError, IntegrityError

from minearena import metrics
from minearena.store import games, nodes, rooms
from minearena.store.database import DATABASE_ERRORS, Database, describe
from minearena.store.games import Game, JournalEntry
from minearena.store.results import FinishedGame, Recorder, record_results

log = logging.getLogger(__name__)

COMMIT_TIMEOUT_S = nodes.LEASE_MS / 1000


class Writes:
    """One room's part of a batch, and what is to happen once it is safe."""

    __slots__ = (
        "begun_s",
        "closed",
        "discarded",
        "entries",
        "finished",
        "roster",
        "started",
        "then",
    )

    def __init__(self) -> None:
        self.begun_s = time.monotonic()
        self.roster: str | None = None
        self.started: list[Game] = []
        self.entries: list[JournalEntry] = []
        self.finished: list[FinishedGame] = []
        self.discarded: list[str] = []
        self.closed = False
        self.then: list[Callable[[], object]] = []


class Ledger:
    """One room's way into the journal."""

    __slots__ = ("_journal", "code", "committing", "filling")

    def __init__(self, journal: "Journal", code: str) -> None:
        self._journal = journal
        self.code = code
        self.filling: Writes | None = None
        self.committing: Writes | None = None

    def writes(self) -> Writes:
        if self.filling is None:
            self.filling = Writes()
            self._journal.enqueue(self)
        return self.filling

    def after_commit(self, action: Callable[..., object], *arguments: object) -> None:
        """Runs actions in order, each once everything written before it is committed."""
        unsaved = self.filling or self.committing
        if unsaved is None:
            action(*arguments)
        else:
            unsaved.then.append(partial(action, *arguments))


Batch = list[tuple[Ledger, Writes]]


class Journal:
    """Serves one lease. After a commit with an unknown outcome it writes and sends no more."""

    def __init__(
        self,
        database: Database,
        node: str,
        recorders: Sequence[Recorder],
        on_rejected: Callable[[str], None],
    ) -> None:
        self._database = database
        self._node = node
        self._recorders = recorders
        self._on_rejected = on_rejected
        self._waiting: list[Ledger] = []
        self._has_work = asyncio.Event()
        self._idle = asyncio.Event()
        self._idle.set()

    def enqueue(self, ledger: Ledger) -> None:
        self._waiting.append(ledger)
        self._has_work.set()
        self._idle.clear()

    async def drained(self) -> None:
        await self._idle.wait()

    async def run(self) -> None:
        """Returns when the lease can no longer be trusted."""
        try:
            while True:
                await self._has_work.wait()
                self._has_work.clear()
                await self._settle(self._take_batch())
                if not self._waiting:
                    self._idle.set()
        except nodes.LeaseLostError:
            log.warning("This node's lease ran out; its rooms will be rebuilt")
        except DATABASE_ERRORS as error:
            log.error("A commit failed; rooms will be rebuilt: %s", describe(error))
        finally:
            self._idle.set()

    def _take_batch(self) -> Batch:
        batch = [(ledger, ledger.filling) for ledger in self._waiting if ledger.filling]
        self._waiting = []
        for ledger, writes in batch:
            ledger.committing, ledger.filling = writes, None
        return batch

    async def _settle(self, batch: Batch) -> None:
        begun_s = time.monotonic()
        try:
            async with asyncio.timeout(COMMIT_TIMEOUT_S):
                sequels = await self._commit(batch)
        except Exception as error:
            if not _is_fault_of_one_room(error):
                raise
            await self._isolate(batch, error)
            return
        for ledger, writes in batch:
            ledger.committing = None
            for action in writes.then:
                action()
        for sequel in filter(None, sequels):
            sequel()
        _measure(batch, begun_s)

    async def _isolate(self, batch: Batch, error: Exception) -> None:
        """The batch was rolled back. Finds the room that caused it, and saves the others."""
        if len(batch) > 1:
            for part in batch:
                await self._settle([part])
            return
        ledger, _ = batch[0]
        trace = None if isinstance(error, DATABASE_ERRORS) else error
        log.error("Room %s could not be saved: %s", ledger.code, describe(error), exc_info=trace)
        ledger.filling = None
        self._on_rejected(ledger.code)

    async def _commit(self, batch: Batch) -> list[Callable[[], None] | None]:
        parts = [writes for _, writes in batch]
        rosters = {ledger.code: writes.roster for ledger, writes in batch if writes.roster}
        closed = [ledger.code for ledger, writes in batch if writes.closed]
        started = [game for part in parts for game in part.started]
        entries = [entry for part in parts for entry in part.entries]
        finished = [game for part in parts for game in part.finished]
        discarded = [game_id for part in parts for game_id in part.discarded]
        async with self._database.write_urgently() as connection:
            await nodes.hold_lease(connection, self._node)
            await rooms.save_rosters(connection, rosters)
            await games.insert_games(connection, started)
            await games.append_entries(connection, entries)
            recorders = [record_results, *self._recorders] if finished else []
            sequels = [await record(connection, finished) for record in recorders]
            await games.delete_games(connection, discarded)
            await rooms.delete_rooms(connection, closed)
        return sequels


def _measure(batch: Batch, begun_s: float) -> None:
    now_s = time.monotonic()
    metrics.COMMIT.observe(now_s - begun_s)
    metrics.MOVES.inc(sum(len(writes.entries) for _, writes in batch))
    for ledger, writes in batch:
        if writes.entries:
            metrics.ANSWER.observe(now_s - writes.begun_s)
        for game in writes.finished:
            metrics.GAMES.inc()
            about = {"game": game.id, "room": ledger.code, "mode": game.match.settings.mode}
            log.info("A game finished", extra=about)


def _is_fault_of_one_room(error: Exception) -> bool:
    rejected_rows = isinstance(error, IntegrityError | DataError)
    return rejected_rows or not isinstance(error, (*DATABASE_ERRORS, nodes.LeaseLostError))
