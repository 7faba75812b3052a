"""How a player's count has grown so far, in bounded space, for a spectator who comes late."""

from array import array

from minearena.engine.protocol.outgoing import History

# Coarser than `progress` is sent, so that it holds nothing that was not told at the time.
FIRST_INTERVAL_MS = 500
MOST_POINTS = 120
MOST_POINTS_IN_A_GAME = 2000
MOST_FREEZES = 20


class ProgressHistory:
    """The first count, and the last of each interval. The intervals double when it is full."""

    __slots__ = ("_counts", "_freezes", "_interval_ms", "_most_points", "_next_ms", "_times")

    def __init__(self, opened: int, players: int) -> None:
        self._times = array("l", [0])
        self._counts = array("l", [opened])
        self._freezes: tuple[tuple[int, int], ...] = ()
        self._most_points = min(MOST_POINTS, MOST_POINTS_IN_A_GAME // players)
        self._interval_ms = FIRST_INTERVAL_MS
        # Where the interval of the latest point ends.
        self._next_ms = 0

    def note_count(self, clock_ms: int, opened: int) -> None:
        if opened == self._counts[-1]:
            return
        self._add(max(0, clock_ms), opened)
        while len(self._times) > self._most_points:
            points = self._points()[1:]
            del self._times[1:], self._counts[1:]
            self._interval_ms *= 2
            self._next_ms = 0
            for point in points:
                self._add(*point)

    def note_freeze(self, clock_ms: int, until_ms: int) -> None:
        self._freezes = (*self._freezes, (clock_ms, until_ms))[-MOST_FREEZES:]

    def view(self) -> History:
        return History(self._points(), list(self._freezes))

    def _points(self) -> list[tuple[int, int]]:
        return list(zip(self._times, self._counts, strict=True))

    def _add(self, clock_ms: int, opened: int) -> None:
        if clock_ms < self._next_ms:
            self._times[-1], self._counts[-1] = clock_ms, opened
        else:
            self._times.append(clock_ms)
            self._counts.append(opened)
            self._next_ms = (clock_ms // self._interval_ms + 1) * self._interval_ms
