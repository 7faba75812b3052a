"""The sockets in a room, and delivery to them: in order, and only after the journal."""

from collections.abc import Callable, Iterable

from minearena.clock import Alarm, Clock
from minearena.match.views import Notice
from minearena.protocol.codec import frame
from minearena.protocol.outgoing import Message
from minearena.rooms.journal import Ledger
from minearena.rooms.visitor import Release, Visitor

COALESCE_MS = 100
# To so few, sending each piece of news costs less than a timer to gather it.
FEW_SOCKETS = 3


class Audience:
    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self._ledger = ledger
        self._clock = clock
        # Those who hold a seat or wait for one, by player id.
        self.members: dict[str, Visitor] = {}
        self.watchers: set[Visitor] = set()
        self._coalesced: dict[str, Notice | Callable[[], Notice]] = {}
        self._next_flush_ms = 0
        self._flush_alarm = Alarm(clock, self.flush)

    def __contains__(self, visitor: Visitor) -> bool:
        return self.members.get(visitor.player.id) is visitor or visitor in self.watchers

    def everyone(self) -> list[Visitor]:
        return [*self.members.values(), *self.watchers]

    def add(self, visitor: Visitor) -> None:
        if visitor.watching:
            self.watchers.add(visitor)
        else:
            self.members[visitor.player.id] = visitor

    def remove(self, visitor: Visitor) -> None:
        if visitor.watching:
            self.watchers.remove(visitor)
        else:
            del self.members[visitor.player.id]

    def dismiss(self, visitor: Visitor, reason: Release, farewell: Message) -> None:
        self.remove(visitor)
        self.send(visitor, farewell)
        self._ledger.after_commit(visitor.release, reason)

    def send(self, visitor: Visitor, message: Message) -> None:
        self._ledger.after_commit(visitor.send, frame(message))

    def send_to_all(self, visitors: list[Visitor], frames: bytes) -> None:
        if visitors and frames:
            self._ledger.after_commit(_deliver, visitors, frames)

    def tell(self, notice: Notice) -> None:
        if notice.only is None:
            visitors = [visitor for seat, visitor in self.members.items() if seat != notice.but]
            visitors += self.watchers
        else:
            visitors = [self.members[seat] for seat in notice.only if seat in self.members]
        if visitors:
            self._ledger.after_commit(_deliver, visitors, frame(notice.message))

    def tell_soon(self, topic: str, notice: Notice | Callable[[], Notice]) -> None:
        """For news to the whole room in which only the latest on each topic matters.

        Pass a function if `tell` may overtake this with something newer.
        """
        if len(self.members) + len(self.watchers) <= FEW_SOCKETS and not self._coalesced:
            self.tell(notice() if callable(notice) else notice)
            return
        self._coalesced[topic] = notice
        if self._clock.now() >= self._next_flush_ms:
            self.flush()
        else:
            self._flush_alarm.set(self._next_flush_ms)

    def flush(self) -> None:
        """One write to each socket, however much has happened."""
        if not self._coalesced:
            return
        notices = [item() if callable(item) else item for item in self._coalesced.values()]
        news = [(notice.but, frame(notice.message)) for notice in notices]
        self._coalesced.clear()
        self._flush_alarm.set(None)
        self._next_flush_ms = self._clock.now() + COALESCE_MS
        subjects = {but: self.members[but] for but, _ in news if but and but in self.members}
        for seat, visitor in subjects.items():
            self.send_to_all([visitor], b"".join(data for but, data in news if but != seat))
        skipped = set(subjects.values())
        others = [visitor for visitor in self.everyone() if visitor not in skipped]
        self.send_to_all(others, b"".join(data for _, data in news))

    def abandon(self) -> None:
        self._flush_alarm.set(None)
        for visitor in self.everyone():
            self.remove(visitor)
            visitor.release("room_lost")


def _deliver(visitors: Iterable[Visitor], frames: bytes) -> None:
    for visitor in visitors:
        visitor.send(frames)
