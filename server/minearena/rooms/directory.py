"""Finds or makes rooms, keeps this node's lease, and takes over the rooms of dead nodes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from minearena.clock import Clock
from minearena.rooms.room import Room, no_such_room
from minearena.rooms.roster import Roster
from minearena.rooms.tenure import Tenure, unavailable
from minearena.store import nodes, rooms
from minearena.store.database import DATABASE_ERRORS, Database, describe
from minearena.tasks import Tasks

log = logging.getLogger(__name__)

HEARTBEAT_S = 1.0
RETRY_S = 0.25
DRAIN_S = 2.0
ADOPTIONS_AT_ONCE = 200

_STORE_FAILURES: tuple[type[Exception], ...] = (*DATABASE_ERRORS, nodes.LeaseLostError)


class Directory:
    def __init__(
        self, database: Database, clock: Clock, address: str, new_tenure: Callable[[], Tenure]
    ) -> None:
        self._database = database
        self._clock = clock
        self._address = address
        self._new_tenure = new_tenure
        self._tenure = new_tenure()
        self._healthy = False
        self._stopped = False
        self._tasks = Tasks()

    @property
    def running(self) -> bool:
        return not self._tenure.ended

    @property
    def ready(self) -> bool:
        return self._healthy and self.running

    @property
    def rooms(self) -> dict[str, Room]:
        return self._tenure.rooms

    async def start(self) -> None:
        async with self._database.write_urgently() as connection:
            await nodes.retire_predecessor(connection, self._address)
        await self._take_lease(self._tenure)
        self._tasks.start(self._serve_tenures())

    async def stop(self) -> None:
        """The crash path, done politely: answer what was taken in, then give the rooms up."""
        if self._stopped:
            return
        self._stopped = self._tenure.ended = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tenure.journal.drained(), DRAIN_S)
        await self._tasks.stop()
        self._tenure.end()
        with suppress(*DATABASE_ERRORS):
            async with asyncio.timeout(DRAIN_S), self._database.write_urgently() as connection:
                await nodes.beat(connection, self._tenure.node, self._clock.now())
                await nodes.retire(connection, self._tenure.node)

    async def create(self, roster: Roster) -> Room:
        try:
            return await self._current_tenure().create(roster)
        except _STORE_FAILURES:
            raise unavailable() from None

    async def find(self, code: str) -> Room:
        tenure = self._current_tenure()
        if code in tenure.rooms:
            return tenure.rooms[code]
        try:
            async with self._database.read() as connection:
                stored = await rooms.find_room(connection, code)
            if stored is None:
                raise no_such_room(code)
            room = await tenure.claim(code) if stored.owner in (None, tenure.node) else None
        except _STORE_FAILURES:
            raise unavailable() from None
        if room is None or tenure.ended:
            raise unavailable()
        return room

    def _current_tenure(self) -> Tenure:
        if self._tenure.ended:
            raise unavailable()
        return self._tenure

    async def _take_lease(self, tenure: Tenure) -> None:
        async with self._database.write_urgently() as connection:
            await nodes.retire(connection, self._tenure.node)
            await nodes.register(connection, tenure.node, self._address, self._clock.now())
        self._tenure = tenure
        self._healthy = True

    async def _serve_tenures(self) -> None:
        while True:
            await self._serve(self._tenure)
            while self._tenure.ended:
                try:
                    async with asyncio.timeout(nodes.LEASE_MS / 1000):
                        await self._take_lease(self._new_tenure())
                except DATABASE_ERRORS:
                    await asyncio.sleep(RETRY_S)
            log.info("This node has a new lease, and is taking its rooms back")

    async def _serve(self, tenure: Tenure) -> None:
        duties = Tasks()
        running = [
            duties.start(tenure.journal.run()),
            duties.start(self._keep_lease(tenure)),
            duties.start(self._adopt_orphans(tenure)),
        ]
        try:
            await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
        finally:
            tenure.end()
            await duties.stop()

    async def _keep_lease(self, tenure: Tenure) -> None:
        """Returns once the lease is gone, or has gone unrenewed for as long as it lasts."""
        lease_s = nodes.LEASE_MS / 1000
        loop = asyncio.get_running_loop()
        renewed_s = loop.time()
        while self._healthy or loop.time() - renewed_s < lease_s:
            await asyncio.sleep(HEARTBEAT_S)
            try:
                async with asyncio.timeout(lease_s), self._database.write_urgently() as connection:
                    if not await nodes.beat(connection, tenure.node, self._clock.now()):
                        log.warning("This node's lease ran out; its rooms will be rebuilt")
                        return
            except DATABASE_ERRORS as error:
                log.error("The database does not answer: %s", describe(error))
                self._healthy = False
            else:
                renewed_s = loop.time()
                self._healthy = True

    async def _adopt_orphans(self, tenure: Tenure) -> None:
        """Rooms that nobody rejoins still need an owner, to end their games and expire."""
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            with suppress(*_STORE_FAILURES):
                async with self._database.write() as connection:
                    await nodes.retire_silent(connection)
                    orphans = await rooms.orphaned_rooms(connection, ADOPTIONS_AT_ONCE)
                for code in orphans:
                    await self._adopt(tenure, code)

    async def _adopt(self, tenure: Tenure, code: str) -> None:
        try:
            if not tenure.ended:
                await tenure.claim(code)
        except _STORE_FAILURES:
            raise
        except Exception:
            log.exception("Room %s could not be rebuilt", code)
