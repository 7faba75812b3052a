"""One read for a crowd that asks the same question, with no answer older than its request."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class SharedRead(Generic[Answer]):
    """Reads are at least `pause_s` apart. All who ask before one begins get its answer."""

    def __init__(self, read: Callable[[], Awaitable[Answer]], pause_s: float) -> None:
        self._read = read
        self._pause_s = pause_s
        self._turn = asyncio.Lock()
        self._begun = 0
        self._next_at = 0.0
        self._latest: tuple[int, Answer] | None = None

    async def get(self) -> Answer:
        too_old = self._begun
        async with self._turn:
            if self._latest is None or self._latest[0] <= too_old:
                await asyncio.sleep(self._next_at - time.monotonic())
                self._begun += 1
                self._next_at = time.monotonic() + self._pause_s
                self._latest = (self._begun, await self._read())
            return self._latest[1]
