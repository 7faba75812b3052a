"""Tells sockets that something they follow has changed, on any node, so they fetch it again."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from weakref import WeakKeyDictionary

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.engine.protocol import incoming, outgoing
from minearena.engine.protocol.codec import frame
from minearena.node.bus import Bus
from minearena.node.session import Session

# Given a topic and a player's id, it raises a refusal if they may not follow it.
TopicGuard = Callable[[str, str], Awaitable[None]]

CHANNEL = "topics"
# However busy a topic is, its followers fetch it at most this often.
PACE_S = 1.0
_EVERY_TOPIC = "*"
_PRIVATE = "own:"


def private_topic(name: str, player_id: str) -> str:
    """One that only this player may follow."""
    return f"{_PRIVATE}{name}:{player_id}"


class Topics:
    def __init__(self, bus: Bus, guards: Sequence[TopicGuard] = ()) -> None:
        self._bus = bus
        self._guards = guards
        self._followed: WeakKeyDictionary[Session, str] = WeakKeyDictionary()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        bus.listen(CHANNEL, self._hear)
        # To all nodes: this one may have missed their news, and they its own.
        bus.after_break.append(lambda: self.announce(_EVERY_TOPIC))

    def announce(self, topic: str) -> None:
        self._bus.publish(CHANNEL, topic.encode())

    async def follow(self, session: Session, request: incoming.Follow) -> None:
        if request.topic is None:
            self._followed.pop(session, None)
        elif request.topic.startswith(_PRIVATE) and not request.topic.endswith(
            f":{session.player.id}"
        ):
            raise RefusalError("forbidden", gettext("That topic is another player's."))
        else:
            for guard in self._guards:
                await guard(request.topic, session.player.id)
            self._followed[session] = request.topic
            # Covers whatever happened before the follow.
            session.send(outgoing.Changed(request.topic))

    def followers(self, topic: str) -> list[Session]:
        """On this node."""
        return [session for session, followed in self._followed.items() if followed == topic]

    async def run(self) -> None:
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            if _EVERY_TOPIC in self._changed:
                self._changed.update(self._followed.values())
            news = {topic: frame(outgoing.Changed(topic)) for topic in self._changed}
            self._changed.clear()
            for session, topic in list(self._followed.items()):
                if topic in news:
                    session.socket.write(news[topic])
            await asyncio.sleep(PACE_S)

    def _hear(self, topic: bytes) -> None:
        self._changed.add(topic.decode())
        self._has_changes.set()
