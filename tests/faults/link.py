"""A socket that comes back by itself, by the rules of client/net/connection.js."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

FIRST_WAIT_S = 0.25
LONGEST_WAIT_S = 5
PING_AFTER_S = 3
# A proxy gives up on a node that does not answer a handshake, and a page on a silent socket.
HANDSHAKE_S = 2
SILENT_PINGS_ALLOWED = 2


class Link:
    """Each attempt goes to the next node, as through a round-robin proxy."""

    def __init__(self, nodes, first, draws):
        self._nodes = nodes
        self._turn = first
        self._draws = draws
        self._socket = None
        self._failures = 0
        self.close_codes = []

    @property
    def node(self):
        return self._nodes[self._turn % len(self._nodes)]

    async def run(self, headers, on_open, on_message):
        """Returns once `on_message` gives True."""
        while True:
            with suppress(OSError, WebSocketException):
                if await self._attempt(headers, on_open, on_message):
                    return
            await self.wait_for_next_node()

    async def wait_for_next_node(self):
        ceiling_s = min(LONGEST_WAIT_S, FIRST_WAIT_S * 2**self._failures)
        self._failures += 1
        self._turn += 1
        await asyncio.sleep(ceiling_s * self._draws.uniform(0.5, 1))

    async def send(self, kind, **fields):
        """Does nothing while the link is down."""
        if self._socket is not None:
            with suppress(WebSocketException):
                await self._socket.send(json.dumps({"type": kind, **fields}))

    def drop(self):
        self._socket.transport.abort()

    async def _attempt(self, headers, on_open, on_message):
        url = self.node.url.replace("http", "ws", 1) + "/ws/v1"
        socket = self._socket = await connect(
            url,
            additional_headers=headers,
            proxy=None,
            open_timeout=HANDSHAKE_S,
            ping_interval=None,
        )
        try:
            await on_open()
            while (message := await self._receive()) is not None:
                if message["type"] in ("snapshot", "queued"):
                    self._failures = 0
                if await on_message(message):
                    return True
            return False
        finally:
            self._socket = None
            self.close_codes.append(socket.close_code)
            socket.transport.abort()

    async def _receive(self):
        for _ in range(1 + SILENT_PINGS_ALLOWED):
            try:
                async with asyncio.timeout(PING_AFTER_S):
                    return json.loads(await self._socket.recv())
            except TimeoutError:
                await self.send("ping")
        return None
