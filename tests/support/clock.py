"""The one mock: a clock that runs by itself, and that a test can also move forward."""

from minearena.clock import Clock


class MovableClock(Clock):
    def __init__(self):
        super().__init__()
        self._ahead_ms = 0
        self._timers = set()

    def now(self):
        return super().now() + self._ahead_ms

    def call_at(self, when_ms, callback):
        return _Timer(self, when_ms, callback)

    def advance(self, milliseconds):
        self._ahead_ms += milliseconds
        for timer in sorted(self._timers, key=lambda timer: timer.when_ms):
            if timer in self._timers:
                timer.handle.cancel()
                timer.ring() if timer.when_ms <= self.now() else timer.arm()

    def advance_to(self, when_ms):
        self.advance(when_ms - self.now())


class _Timer:
    def __init__(self, clock, when_ms, callback):
        self.clock = clock
        self.when_ms = when_ms
        self.callback = callback
        clock._timers.add(self)
        self.arm()

    def arm(self):
        self.handle = Clock.call_at(self.clock, self.when_ms, self.ring)

    def ring(self):
        self.cancel()
        self.callback()

    def cancel(self):
        self.handle.cancel()
        self.clock._timers.discard(self)
