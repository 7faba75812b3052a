"""The players of `bench.arena`, in a process of their own. Each is paired twice."""

import asyncio
import json
import random
import sys
from contextlib import suppress
from functools import partial

import uvloop

from bench.load.client import Client, Heard

GAMES_EACH = 2
# The first game ends by a resignation after about this long.
GAME_S = (3, 12)


class Entrant(Client):
    def __init__(self, request: dict[str, str]) -> None:
        self.request = request
        self.done = asyncio.Event()
        self._rooms: set[str] = set()
        self._games: set[str] = set()
        self._resigning: asyncio.TimerHandle | None = None

    def hear(self, message: Heard) -> None:
        if message.type == "pairing" and message.room not in self._rooms:
            self._rooms.add(message.room)
            self.send(type="join", room=message.room)
        elif message.phase == "playing" and message.game not in self._games:
            self._games.add(message.game)
            self._play()
        elif message.type == "result" and not self.done.is_set():
            if self._resigning is not None:
                self._resigning.cancel()
            self.send(**self.request)

    def _play(self) -> None:
        self.send(type="move", n=1, action="flag", x=0, y=0)
        if len(self._games) == GAMES_EACH:
            self.done.set()
        else:
            resign = partial(self.send, type="resign")
            self._resigning = asyncio.get_running_loop().call_later(random.uniform(*GAME_S), resign)


async def play(port: int, tokens: list[str], request: dict[str, str], limit_s: float) -> None:
    """Says when all are connected, and at the end how many began a second game."""
    crowd = [await Entrant(request).connect(port, "/ws/v1", token) for token in tokens]
    print("connected", flush=True)
    await asyncio.to_thread(sys.stdin.readline)
    for entrant in crowd:
        entrant.send(**request)
        await asyncio.sleep(0.002)
    print("waiting", flush=True)
    with suppress(TimeoutError):
        async with asyncio.timeout(limit_s):
            for entrant in crowd:
                await entrant.done.wait()
    print(sum(entrant.done.is_set() for entrant in crowd), flush=True)
    await asyncio.to_thread(sys.stdin.readline)


if __name__ == "__main__":
    uvloop.run(play(**json.loads(sys.stdin.readline())))
