"""One game of a tournament: a race between players whom the server seated."""

from collections.abc import Sequence

from minearena.engine.game.board import Board
from minearena.engine.match.contestant import Contestant
from minearena.engine.match.modes.race import Race
from minearena.engine.match.settings import Settings
from minearena.engine.protocol.outgoing import PlayerState

SHORTEST_LIMIT_MS = 2 * 60_000
LIMIT_PER_CELL_MS = 1_000
PUZZLE_LIMIT_MS = 10 * 60_000


class Heat(Race):
    arranged = True
    one_off = True
    bots_play = False
    counts_for = "tournament"
    forfeit_after_ms = 30_000

    def __init__(
        self, settings: Settings, seed: str, board: Board | None, players: Sequence[str]
    ) -> None:
        super().__init__(settings, seed, board, players)
        by_size_ms = SHORTEST_LIMIT_MS + LIMIT_PER_CELL_MS * settings.width * settings.height
        self.ends_at_ms = PUZZLE_LIMIT_MS if settings.variant else by_size_ms

    @property
    def board_is_its_own(self) -> bool:
        """Its fixture names the pairing. Each game of a round has a board of its own."""
        return True

    def _settle(self, contestant: Contestant, clock_ms: int) -> None:
        super()._settle(contestant, clock_ms)
        left = [seat for seat in self.seats if seat.state != "resigned"]
        # Only once that player has moved: of two who never came, neither wins.
        if not self.over and len(left) == 1 and left[0].moves:
            self._end("unfinished", clock_ms)

    def _end(self, state_of_the_rest: PlayerState, clock_ms: int) -> None:
        # The room ends a walkover early, and its winner has not run out of time.
        is_early = state_of_the_rest == "timed_out" and clock_ms < self.ends_at_ms
        super()._end("unfinished" if is_early else state_of_the_rest, clock_ms)
