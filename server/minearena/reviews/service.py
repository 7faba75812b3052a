"""Reviews on request, and the luck check in the background."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from minearena import metrics
from minearena.errors import RefusalError
from minearena.reviews import marks, tables
from minearena.reviews.checks import Checker, queue_checks
from minearena.reviews.document import encode_chances, encode_review
from minearena.reviews.turns import require_classic
from minearena.rooms.feature import Hooks, Node, export_of
from minearena.rooms.sources import packed_log, require_clearing_game, require_public
from minearena.store.games import Game

# Jobs that may wait for the solver on one node: in all, and for one address.
MOST_WAITING = 200
MOST_WAITING_EACH = 100


class Reviews:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._waiting: Counter[str] = Counter()
        self.checker = Checker(node)
        self.hooks = Hooks(
            recorders=[queue_checks],
            forgetters=[marks.forget],
            exporters={"marks": export_of(tables.marks)},
            duties=[self.checker.run],
        )

    def require_reviewable(self, game: Game) -> None:
        require_public(game, self._node.clock.now(), "review")
        require_clearing_game(game, "review")
        require_classic(game.board)

    async def review(self, game: Game, address: str) -> bytes:
        """As JSON, like `chances`. The game must be reviewable."""
        node = self._node
        with self._place_in_line(address):
            log = await packed_log(node.database, node.workers, game)
            return await node.workers.reviews.run(encode_review, game.match_at_start(), log.packed)

    async def chances(self, game: Game, seat: int, commands: int, address: str) -> bytes:
        node = self._node
        with self._place_in_line(address):
            log = await packed_log(node.database, node.workers, game)
            match = game.match_at_start()
            return await node.workers.reviews.run(encode_chances, match, log.packed, seat, commands)

    @contextmanager
    def _place_in_line(self, address: str) -> Iterator[None]:
        if self._waiting.total() >= MOST_WAITING or self._waiting[address] >= MOST_WAITING_EACH:
            metrics.LIMITED.labels("reviews waiting").inc()
            raise RefusalError("unavailable", "Too many reviews are waiting. Try again shortly.")
        self._waiting[address] += 1
        try:
            yield
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address]
