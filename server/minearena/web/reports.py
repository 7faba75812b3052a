"""Work on finished games, done once however many ask: a big race ends for hundreds at once."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine
from typing import Any

# Reports are kept as JSON, so that this is their real size.
MAX_KEPT_BYTES = 16 * 1024 * 1024


class Reports:
    def __init__(self) -> None:
        self._making: dict[str, asyncio.Task[bytes]] = {}
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._kept_bytes = 0

    async def get(self, key: str, make: Callable[[], Coroutine[Any, Any, bytes]]) -> bytes:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._making:
            self._making[key] = asyncio.create_task(self._make(key, make))
        return await asyncio.shield(self._making[key])

    async def stop(self) -> None:
        """Before the database closes, which a report in the making would open again."""
        making = list(self._making.values())
        for task in making:
            task.cancel()
        await asyncio.gather(*making, return_exceptions=True)

    async def _make(self, key: str, make: Callable[[], Coroutine[Any, Any, bytes]]) -> bytes:
        try:
            report = self._kept[key] = await make()
        finally:
            del self._making[key]
        self._kept_bytes += len(report)
        while self._kept_bytes > MAX_KEPT_BYTES:
            self._kept_bytes -= len(self._kept.popitem(last=False)[1])
        return report
