"""One player's one go at a board that others play too, at other times."""

from minearena.engine.match.modes.solo import Solo
from minearena.engine.match.settings import Settings


class SetBoard(Solo):
    """A past daily."""

    arranged = True
    sets_best_times = False
    explains_at_once = False
    hint_may_unrank = False
    board_may_be_known = True

    @classmethod
    def lays_mines_late(cls, settings: Settings) -> bool:
        return False

    @property
    def board_is_its_own(self) -> bool:
        return False


class Challenge(SetBoard):
    """A board from a link, with the time of whoever sent it to beat."""

    counts_for = "challenge"
    one_attempt = True


class Practice(SetBoard):
    """Another try at a finished game's board, from its start or from any position in it."""

    explains_at_once = True


class Daily(SetBoard):
    """The ranked attempt. It ends when its board stops being secret, and not by leaving."""

    limit_ms = 25 * 60 * 60_000
    leaving_resigns = False
    counts_for = "daily"
    board_may_be_known = False
    one_attempt = True

    @classmethod
    def is_ranked(cls, settings: Settings, hints_taken: int = 0) -> bool:
        return True
