"""Keeps every tournament moving. Each node runs one, and none of them is in charge."""

import asyncio
import logging

from sqlalchemy import ColumnElement, exists, select

from minearena.common.clock import Alarm
from minearena.common.errors import RefusalError
from minearena.features.clubs.membership import club_topic, hold_club
from minearena.features.tournaments import delisting, hourly, records, steps
from minearena.features.tournaments.attendance import Attendance
from minearena.features.tournaments.model import Tournament, topic_of
from minearena.features.tournaments.tables import tournaments
from minearena.node.feature import Node
from minearena.store.database import DATABASE_ERRORS, describe

log = logging.getLogger(__name__)

CHANNEL = "tournaments"
TURN_MS = 500
# While none is running. News from any node ends the wait, so this covers only news that was lost.
IDLE_MS = 15_000
# The least pause between turns, in which a crowd's results gather.
BREATH_S = 0.1
STEP_LIMIT_S = 10


class Scheduler:
    def __init__(self, node: Node, attendance: Attendance) -> None:
        self._node = node
        self._attendance = attendance
        self._due = asyncio.Event()
        self._regular_ms = 0
        node.bus.listen(CHANNEL, lambda _: self.wake())

    def wake(self) -> None:
        self._due.set()

    def announce(self, tournament: Tournament, *, to_club: bool = True) -> None:
        """To its followers, its club's, and the scheduler of every node."""
        self._node.topics.announce(topic_of(tournament.id))
        if to_club and tournament.club_id is not None:
            self._node.topics.announce(club_topic(tournament.club_id))
        self._node.bus.publish(CHANNEL, tournament.id.encode())

    async def run(self) -> None:
        clock = self._node.clock
        alarm = Alarm(clock.steady, self.wake)
        try:
            while True:
                self._due.clear()
                now_ms, began_ms = clock.now(), clock.steady.now()
                try:
                    await self._schedule_regular(now_ms)
                    alarm.set(began_ms + await self._take_turn(now_ms))
                    await self._refresh_stale()
                except DATABASE_ERRORS as error:
                    log.warning("Tournaments wait for the database: %s", describe(error))
                    if not self._node.directory.ready:
                        self._attendance.send_elsewhere()
                    alarm.set(clock.steady.now() + 4 * TURN_MS)
                await asyncio.sleep(BREATH_S)
                await self._due.wait()
        finally:
            alarm.set(None)

    async def _schedule_regular(self, now_ms: int) -> None:
        upcoming = hourly.next_arena(now_ms)
        if upcoming.starts_ms != self._regular_ms:
            async with asyncio.timeout(STEP_LIMIT_S), self._node.database.write() as connection:
                await records.add_tournament(connection, upcoming)
            self._regular_ms = upcoming.starts_ms

    async def _take_turn(self, now_ms: int) -> int:
        """Gives the milliseconds until the next."""
        next_ms = now_ms + IDLE_MS
        query = select(tournaments).where(steps.is_due(next_ms), ~_is_deserted(now_ms))
        async with asyncio.timeout(STEP_LIMIT_S), self._node.database.read() as connection:
            live = (await connection.execute(query)).all()
        for tournament in map(records.tournament_in, live):
            if tournament.state == "scheduled" and tournament.starts_ms > now_ms:
                next_ms = min(next_ms, tournament.starts_ms)
                continue
            next_ms = min(next_ms, now_ms + TURN_MS)
            try:
                async with asyncio.timeout(STEP_LIMIT_S):
                    await self._step(tournament)
            except DATABASE_ERRORS:
                raise
            except RefusalError as refusal:
                log.info("Tournament %s was not stepped: %s", tournament.id, refusal.message)
            except Exception:
                log.exception("Tournament %s failed; the others go on", tournament.id)
        return next_ms - now_ms

    async def _refresh_stale(self) -> None:
        database = self._node.database
        async with asyncio.timeout(STEP_LIMIT_S):
            async with database.read() as connection:
                if not await connection.scalar(select(exists().where(tournaments.c.stale))):
                    return
            async with database.write() as connection:
                refreshed = await delisting.refresh_stale(connection)
        for tournament_id in refreshed:
            self._node.topics.announce(topic_of(tournament_id))
        self.wake()

    async def _step(self, tournament: Tournament) -> None:
        database, tournament_id = self._node.database, tournament.id
        is_starting = tournament.state == "scheduled"
        async with database.write() as connection:
            if is_starting and tournament.club_id is not None:
                await hold_club(connection, tournament.club_id)
            attending = self._attendance.players_at(tournament_id)
            now_ms = self._node.clock.now()
            progress = await steps.step(
                connection, tournament_id, attending, now_ms, has_redis=self._node.bus.connected
            )
        if progress != "none":
            # A club's page shows no standings, and need not be fetched after every game.
            self.announce(tournament, to_club=is_starting or progress == "over")
        if progress == "busy":
            self.wake()
        if self._attendance.is_awaited_here(tournament_id):
            async with database.read() as connection:
                await self._attendance.call_to_rooms(connection, tournament_id)


def _is_deserted(now_ms: int) -> ColumnElement[bool]:
    """A forgotten club's arena recurs for ever, and needs no steps until somebody joins."""
    own = tournaments.c
    is_open = (own.state == "running") & (own.format == "arena") & own.schedule_id.is_not(None)
    return is_open & (own.starts_ms + own.minutes * 60_000 > now_ms) & ~records.HAS_ENTRANTS
