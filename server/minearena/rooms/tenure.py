"""The rooms that this node runs under one lease."""

import asyncio
from collections.abc import Sequence
from functools import partial

from minearena import metrics
from minearena.clock import Clock
from minearena.names import FORMER_PLAYER
from minearena.rooms.bot_supply import BotSupply
from minearena.rooms.context import RoomContext
from minearena.rooms.journal import Journal
from minearena.rooms.room import Room
from minearena.rooms.roster import Roster
from minearena.rooms.visitor import unavailable
from minearena.store import games, nodes, players, rooms
from minearena.store.database import DATABASE_ERRORS, Database
from minearena.store.results import Recorder
from minearena.tasks import Tasks
from minearena.workers import Workers


class Tenure:
    """Ends at shutdown, or when a commit's outcome is unknown. Nothing in it is trusted after."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        workers: Workers,
        bots: BotSupply,
        recorders: Sequence[Recorder],
        node: str,
    ) -> None:
        self.node = node
        self.rooms: dict[str, Room] = {}
        self._database = database
        self.journal = Journal(database, self.node, recorders, self._rebuild_later)
        self._context = RoomContext(clock, workers, bots, self.journal, Tasks(), self.evict)
        self._claims: dict[str, asyncio.Task[Room | None]] = {}
        # Rooms that may be this node's in the database, yet are not running. Unless they are
        # claimed again, one that nobody rejoins would never end its game.
        self.strays: set[str] = set()

    @property
    def ended(self) -> bool:
        return self._context.halted

    async def create(self, roster: Roster) -> Room:
        async with self._database.write() as connection:
            await nodes.hold_lease(connection, self.node)
            code = await rooms.insert_room(connection, roster.to_json(), self.node)
        return self._run(code, roster)

    async def claim(self, code: str) -> Room | None:
        """The room, rebuilt from the journal if need be. None if it is gone or another node's."""
        self.strays.discard(code)
        if code in self.rooms:
            return self.rooms[code]
        if code not in self._claims:
            self._claims[code] = asyncio.create_task(self._rebuild(code))
            self._claims[code].add_done_callback(partial(self._claim_ended, code))
        return await asyncio.shield(self._claims[code])

    def evict(self, code: str) -> None:
        room = self.rooms.pop(code, None)
        if room is not None:
            room.abandon()
            metrics.ROOMS.dec()

    def halt(self) -> None:
        """Rooms take no more requests, but still send what is waiting for a commit."""
        self._context.halted = True

    def end(self) -> None:
        self.halt()
        for code in list(self.rooms):
            self.evict(code)

    def _rebuild_later(self, code: str) -> None:
        self.evict(code)
        self.strays.add(code)

    def _claim_ended(self, code: str, claim: asyncio.Task[Room | None]) -> None:
        del self._claims[code]
        # Reading the error also keeps asyncio from reporting it when the asker has gone.
        if not claim.cancelled() and isinstance(claim.exception(), DATABASE_ERRORS):
            self.strays.add(code)

    async def _rebuild(self, code: str) -> Room | None:
        async with self._database.write() as connection:
            await nodes.hold_lease(connection, self.node)
            stored = await rooms.claim_room(connection, code, self.node)
            if stored is None:
                return None
            roster = Roster.from_json(stored.roster)
            game = await games.find_game(connection, roster.game) if roster.game else None
            if game is not None:
                commands = await games.commands_of(connection, game)
            named = {*roster.seats, *roster.waiting, *(game.players if game else ())}
            names = await players.names_of(connection, named)
        room = self._run(code, roster)
        if game is not None:
            try:
                room.resume(game, names, commands, stored.down_since_ms)
            except Exception:
                self.evict(code)
                raise
        for player in names.values():
            # Deleted while no node was running the room.
            if player.name == FORMER_PLAYER:
                room.stage.forget_name(player.id)
        return room

    def _run(self, code: str, roster: Roster) -> Room:
        if self.ended:
            raise unavailable()
        room = self.rooms[code] = Room(code, roster, self._context)
        metrics.ROOMS.inc()
        return room
