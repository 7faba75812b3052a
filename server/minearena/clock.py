"""The server's time, which is the only time that counts. Tests move it."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

# Linux's monotonic clock stops while a laptop sleeps, which would leave the date behind.
_steady_s: Callable[[], float] = (
    partial(time.clock_gettime, time.CLOCK_BOOTTIME)
    if hasattr(time, "CLOCK_BOOTTIME")
    else time.monotonic
)


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Unix milliseconds that never step back or jump while the process runs."""

    def __init__(self) -> None:
        self._epoch_s = time.time() - _steady_s()

    def now(self) -> int:
        return int((self._epoch_s + _steady_s()) * 1000)

    def call_at(self, when_ms: int, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later((when_ms - self.now()) / 1000, callback)

    async def sleep_until(self, when_ms: int) -> None:
        while self.now() < when_ms:
            due = asyncio.Event()
            timer = self.call_at(when_ms, due.set)
            try:
                await due.wait()
            finally:
                timer.cancel()


class Alarm:
    """One callback whose time can be changed or withdrawn. It never rings early."""

    __slots__ = ("_callback", "_clock", "_timer", "_when_ms")

    def __init__(self, clock: Clock, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._callback = callback
        self._timer: Timer | None = None
        self._when_ms: int | None = None

    def set(self, when_ms: int | None) -> None:
        if when_ms == self._when_ms:
            return
        if self._timer is not None:
            self._timer.cancel()
        self._when_ms = when_ms
        self._timer = None if when_ms is None else self._clock.call_at(when_ms, self._ring)

    def close(self) -> None:
        """For good. An owner that its own alarm holds would wait for a full garbage collection."""
        self.set(None)
        self._callback = _nothing

    def _ring(self) -> None:
        when_ms = self._when_ms
        self._when_ms = self._timer = None
        # The event loop rounds its timers, and its clock is not quite ours.
        if when_ms is not None and self._clock.now() < when_ms:
            self.set(when_ms)
        else:
            self._callback()


def _nothing() -> None:
    pass
