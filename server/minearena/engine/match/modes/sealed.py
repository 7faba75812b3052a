"""One player's one attempt at a sealed race, whose pace is kept for those who play it later."""

from collections.abc import Sequence

from minearena.engine.game.board import Board
from minearena.engine.match.contestant import Contestant
from minearena.engine.match.modes.set_board import SetBoard
from minearena.engine.match.settings import Settings

# The way from the free opening to the last cell is cut into this many equal legs.
LEGS = 10


class Sealed(SetBoard):
    """It ends at its race's deadline at the latest, and not by leaving.

    Anyone can make a race and scout its board under a second name. So it keeps the traits
    of a board that may be known: it sets no best time, and counts for no quest.
    """

    leaving_resigns = False
    counts_for = "sealed"
    one_attempt = True

    def __init__(
        self, settings: Settings, seed: str, board: Board | None, players: Sequence[str]
    ) -> None:
        super().__init__(settings, seed, board, players)
        # When each leg was done, to the nearest second. Counts by the click would tell the 3BV
        # and the size of each opening.
        self.splits_s: list[int] = []
        self._given = self.seats[0].opened

    @classmethod
    def is_ranked(cls, settings: Settings, hints_taken: int = 0) -> bool:
        """So it gives no hints, and its luck is checked."""
        return True

    def _settle(self, contestant: Contestant, clock_ms: int) -> None:
        width, height, mines = self.settings.size
        to_open = max(1, width * height - mines - self._given)
        legs_done = LEGS * (contestant.opened - self._given) // to_open
        self.splits_s += [round(clock_ms / 1000)] * (legs_done - len(self.splits_s))
        super()._settle(contestant, clock_ms)
