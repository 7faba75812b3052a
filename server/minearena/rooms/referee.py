"""Holds a player's requests, in order, while a worker process answers a question about one."""

import logging
from collections.abc import Callable

from minearena.errors import RefusalError
from minearena.protocol import incoming
from minearena.rooms.context import RoomContext
from minearena.rooms.counsel import Question
from minearena.rooms.visitor import Visitor

log = logging.getLogger(__name__)

# Ten seconds of a socket at its full rate.
MAX_HELD = 300

_IN_TURN = (incoming.Move, incoming.Hint, incoming.Resign)


class Referee:
    __slots__ = ("_context", "_handle", "_held")

    def __init__(
        self, context: RoomContext, handle: Callable[[Visitor, incoming.RoomRequest], None]
    ) -> None:
        self._context = context
        self._handle = handle
        self._held: dict[Visitor, list[incoming.RoomRequest]] = {}

    def holds(self, visitor: Visitor, request: incoming.RoomRequest) -> bool:
        """Takes the request, if it must wait behind an earlier one."""
        held = self._held.get(visitor)
        if held is None or not isinstance(request, _IN_TURN):
            return False
        if len(held) >= MAX_HELD:
            message = f"At most {MAX_HELD} of your moves may wait for the solver."
            raise RefusalError("solver_busy", message)
        held.append(request)
        return True

    def ask(self, visitor: Visitor, request: incoming.RoomRequest, question: Question) -> None:
        """The request that raised the question is handled afresh once the answer is in."""
        self._held[visitor] = [request]
        self._context.tasks.start(self._answer(visitor, question))

    async def _answer(self, visitor: Visitor, question: Question) -> None:
        workers = self._context.workers
        try:
            answer = await (workers.judges if question.urgent else workers.hints).run(question.job)
        except Exception:
            log.exception("The solver failed, so its answer counts as unknown")
            answer = None
        question.learn(answer)
        for request in self._held.pop(visitor):
            self._handle(visitor, request)
