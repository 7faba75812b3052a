"""Brings each new line to those on this node who may hear it."""

import asyncio
import logging
from collections import defaultdict, deque

import msgspec

from minearena.engine.protocol.codec import frame
from minearena.features.chat.channels import club_of, room_of, topic_of
from minearena.features.chat.lines import Said
from minearena.features.chat.races import Races
from minearena.features.clubs.membership import members_of
from minearena.features.friends.ignoring import deaf_to
from minearena.node.feature import Node
from minearena.rooms.view import Listener, RoomView
from minearena.store.database import DATABASE_ERRORS, describe

log = logging.getLogger(__name__)

CHANNEL = "chat"
# Past this the oldest undelivered lines are dropped. They are still in the history.
MAX_WAITING = 1000
# A channel can have thousands of listeners, and writing to them all would hold the event loop.
LINES_AT_ONCE = 32
WRITES_AT_ONCE = 100
PAUSE_S = 0.003


class _Post(msgspec.Struct):
    node: str
    said: Said


class Delivery:
    def __init__(self, node: Node, races: Races) -> None:
        self._node = node
        self._races = races
        self._waiting: deque[Said] = deque(maxlen=MAX_WAITING)
        self._has_lines = asyncio.Event()
        node.bus.listen(CHANNEL, self._hear)

    def post(self, said: Said) -> None:
        """To this node directly, so that its own players can talk while Redis is away."""
        self._take(said)
        self._node.bus.publish(CHANNEL, msgspec.json.encode(_Post(self._node.directory.name, said)))

    async def run(self) -> None:
        while True:
            await self._has_lines.wait()
            batch = [self._waiting.popleft() for _ in range(min(LINES_AT_ONCE, len(self._waiting)))]
            if not self._waiting:
                self._has_lines.clear()
            try:
                await self._deliver(batch)
            except DATABASE_ERRORS as error:
                log.warning("Chat was not delivered: %s", describe(error))

    def _hear(self, message: bytes) -> None:
        post = msgspec.json.decode(message, type=_Post)
        if post.node != self._node.directory.name:
            self._take(post.said)

    def _take(self, said: Said) -> None:
        self._waiting.append(said)
        self._has_lines.set()

    async def _deliver(self, batch: list[Said]) -> None:
        channels = {said.line.channel for said in batch}
        checked = {listener.player for name in channels for listener in self._listeners(name)}
        if not checked:
            return
        room_games = {name: game for name in channels if (game := self._game_in(name))}
        async with self._node.database.read() as connection:
            deaf = await deaf_to(connection, {said.line.player for said in batch})
            # Asked afresh, since news of a removal may be late or lost on its way to this node.
            members = {
                name: set(await connection.scalars(members_of(club_id)))
                for name in channels
                if (club_id := club_of(name))
            }
        races = await self._races.among(checked, room_games.values())
        # Looked up again, since sockets have come and gone meanwhile.
        listeners = {name: self._listeners(name) for name in channels}
        due: dict[Listener, list[bytes]] = defaultdict(list)
        for said in batch:
            line = said.line
            hearers = (checked & members.get(line.channel, checked)) - deaf[line.player]
            for race in races:
                if not race.alone or race.game == room_games.get(line.channel):
                    hearers -= {who for who in race.racers if not race.lets_through(said, who)}
            data = frame(line)
            for listener in listeners[line.channel]:
                if listener.player in hearers:
                    due[listener].append(data)
        await _write(due)

    def _listeners(self, channel: str) -> list[Listener]:
        if room_of(channel) is None:
            followers = self._node.topics.followers(topic_of(channel))
            return [Listener(session.player.id, session.socket.write) for session in followers]
        room = self._room_here(channel)
        return room.listeners() if room else []

    def _game_in(self, channel: str) -> str | None:
        room = self._room_here(channel)
        return room.roster.game if room else None

    def _room_here(self, channel: str) -> RoomView | None:
        return self._node.directory.rooms.get(room_of(channel) or "")


async def _write(due: dict[Listener, list[bytes]]) -> None:
    joined: list[bytes] = []
    frames, writes = b"", 0
    for listener, lines in due.items():
        # Most get the same bytes, and then they cross Redis once.
        if lines != joined:
            joined, frames = lines, b"".join(lines)
        listener.send(frames)
        writes += not listener.in_crowd
        if writes == WRITES_AT_ONCE:
            writes = 0
            await asyncio.sleep(PAUSE_S)
