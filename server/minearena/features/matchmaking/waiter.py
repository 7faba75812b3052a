"""One socket in the queue: what it is told, and its way out, into a duel or not."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from minearena.common.clock import Timeline
from minearena.common.errors import RefusalError
from minearena.engine.protocol import outgoing
from minearena.engine.protocol.bots import BotOffer
from minearena.engine.protocol.duels import Paired
from minearena.features.bots.strengths import strength_for
from minearena.features.matchmaking.pairing import Ticket
from minearena.node.directory import Directory
from minearena.node.session import Session

BOT_OFFER_AFTER_MS = 15_000

# Given a duel's room, it gets one player there.
WayIn = Callable[[str], Awaitable[None]]


async def tell_of_duel(session: Session, directory: Directory, room: str) -> None:
    """The way in for a player who joins by themselves."""
    # Once it runs, the room counts as theirs, and calls the duel off if they never come.
    with suppress(RefusalError):
        await directory.locate(room)
    session.send(Paired(room))


class Waiter:
    def __init__(
        self,
        session: Session,
        ticket: Ticket,
        way_in: WayIn,
        steady: Timeline,
        on_gone: Callable[["Waiter"], None],
    ) -> None:
        self.session = session
        self.ticket = ticket
        self._way_in = way_in
        self._steady = steady
        self._since_ms = steady.now()
        self._on_gone = on_gone
        self._told_counts: dict[str, int] = {}
        self._offered_bot = False
        self._farewell: Literal["left", "replaced"] | None = "left"
        session.wait_in_queue(self._stop_waiting)

    @property
    def waited_ms(self) -> int:
        return self._steady.now() - self._since_ms

    def tell_count(self, level: str, waiting: int) -> None:
        if waiting != self._told_counts.get(level):
            self._told_counts[level] = waiting
            self.session.send(outgoing.Queued(level, waiting))

    def offer_bot_if_due(self) -> None:
        """Once. The player stays in the queue unless they take it up."""
        waited_enough = self.waited_ms >= BOT_OFFER_AFTER_MS
        is_alone = set(self._told_counts.values()) == {1}
        if waited_enough and is_alone and not self._offered_bot:
            self._offered_bot = True
            self.session.send(BotOffer(self.ticket.level, strength_for(self.ticket.rating).name))

    def dismiss(self, farewell: Literal["replaced"] | None) -> None:
        self._farewell = farewell
        self.session.wait_in_queue(None)

    def refuse(self, refusal: RefusalError) -> None:
        self.dismiss(None)
        self.session.send(outgoing.Error(refusal.code, refusal.message))

    def send_to(self, room: str) -> asyncio.Task[None]:
        if not self._told_counts:
            # Another node paired this ticket before we had counted it.
            self.tell_count(self.ticket.level, 2)
        self.dismiss(None)
        return self.session.tasks.start(self._enter(room))

    async def _enter(self, room: str) -> None:
        try:
            await self._way_in(room)
        except RefusalError as refusal:
            if refusal.code == "no_such_room":
                # The opponent has been and gone already.
                self.session.send(outgoing.Left(room, "aborted"))
            else:
                self.session.send(outgoing.Error(refusal.code, refusal.message))

    def _stop_waiting(self) -> None:
        self._on_gone(self)
        if self._farewell is not None:
            self.session.send(outgoing.Unqueued(self._farewell))
