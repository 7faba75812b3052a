"""A stand-in for Discord and Slack, on loopback."""

import asyncio
import json
from collections import deque
from dataclasses import dataclass, field

from tests.support.player import PATIENCE_S


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return self.body.get("content") or self.body["text"]


@dataclass
class Answer:
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: bytes = b"ok"

    async def __call__(self, writer):
        headers = {"Content-Length": len(self.body), "Connection": "close"} | self.headers
        lines = [f"HTTP/1.1 {self.status} Any", *(f"{n}: {v}" for n, v in headers.items())]
        writer.write("\r\n".join(lines).encode() + b"\r\n\r\n" + self.body)
        await writer.drain()


class HeldAnswer:
    """It comes only once the test has called `release`."""

    def __init__(self, answer=None):
        self._answer = answer or Answer()
        self._released = asyncio.Event()
        self.release = self._released.set

    async def __call__(self, writer):
        await self._released.wait()
        await self._answer(writer)


class StandIn:
    """It gives the `answers` in turn, and after those a 200. Use it as `async with`."""

    def __init__(self, tls=None):
        self.received = []
        self.answers = deque()
        self.connections = 0
        self._tls = tls
        self._handlers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        port = self._server.sockets[0].getsockname()[1]
        self.origin = f"{'https' if self._tls else 'http'}://127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for handler in self._handlers:
            handler.cancel()
        await asyncio.gather(*self._handlers, return_exceptions=True)

    async def post_number(self, number):
        """Waits for it. The first is number 1."""
        async with asyncio.timeout(PATIENCE_S):
            while len(self.received) < number:
                await asyncio.sleep(0.01)
        return self.received[number - 1]

    async def _serve(self, reader, writer):
        self.connections += 1
        self._handlers.add(asyncio.current_task())
        try:
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (x.split(": ", 1) for x in lines)}
            body = json.loads(await reader.readexactly(int(headers["content-length"])))
            self.received.append(Received(*first.split()[:2], headers, body))
            await (self.answers.popleft() if self.answers else Answer())(writer)
        except (ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            pass
        finally:
            writer.close()
