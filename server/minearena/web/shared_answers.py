"""Keeps an answer for half a second, for pages that poll. `shared_read.py` keeps none."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

# Longer would delay the news of a game by more than a countdown can hide.
KEPT_S = 0.5

Answer = TypeVar("Answer")


@dataclass
class _Entry(Generic[Answer]):
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answers: list[Answer] = field(default_factory=list)


class SharedAnswers(Generic[Answer]):
    def __init__(self, read: Callable[[str], Awaitable[Answer]]) -> None:
        self._read = read
        self._entries: dict[str, _Entry[Answer]] = {}

    async def get(self, key: str) -> Answer:
        """Nobody may change the answer. A refusal is not kept."""
        entry = self._entries.setdefault(key, _Entry())
        if not entry.answers:
            async with entry.lock:
                if not entry.answers:
                    await self._fill(key, entry)
        return entry.answers[0]

    async def _fill(self, key: str, entry: _Entry[Answer]) -> None:
        try:
            entry.answers.append(await self._read(key))
        finally:
            asyncio.get_running_loop().call_later(KEPT_S, self._entries.pop, key, None)
