"""Rate limits as token buckets."""


class TokenBucket:
    __slots__ = ("_burst", "_checked_s", "_per_second", "_tokens")

    def __init__(self, per_second: float, burst: int, now_s: float) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = float(burst)
        self._checked_s = now_s

    def reserve(self, now_s: float) -> float:
        """Takes a token, on credit if need be. Gives the seconds until it is paid for."""
        refill = (now_s - self._checked_s) * self._per_second
        self._tokens = min(self._burst, self._tokens + refill) - 1
        self._checked_s = now_s
        return max(0, -self._tokens / self._per_second)
