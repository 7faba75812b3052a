"""A member's par: the time that they make on a good day, judged by the days before.

Only the fastest of the recent times count, so that playing slowly on purpose buys little.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from math import ceil

LOOKS_BACK = timedelta(days=28)
RECENT_TIMES = 9
ONE_IN = 3


def par_ms(earlier: Sequence[tuple[date, int]], day: date) -> int | None:
    """Given the days and times on one kind of board before this day, oldest first."""
    since = day - LOOKS_BACK
    recent = sorted([time_ms for played, time_ms in earlier[-RECENT_TIMES:] if played >= since])
    if not recent:
        return None
    fastest = recent[: ceil(len(recent) / ONE_IN)]
    return max(1, sum(fastest) // len(fastest))


def adjusted_ms(time_ms: int, par: int | None, best_par: int) -> int:
    """The time as if its player were as good as the best. One who has no par is taken to be."""
    return time_ms if par is None else time_ms * best_par // par
