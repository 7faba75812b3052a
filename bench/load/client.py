"""A WebSocket client with no task or queue, so that a thousand leave the server its CPU."""

import asyncio
from typing import Self, cast

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from minearena.web.connections.frames import frame_length

_TEXT = 0x81
# By the second byte of a frame from the server.
_LONG_HEADER_BYTES = {126: 4, 127: 10}


class Status(msgspec.Struct, gc=False):
    opened: int


class Heard(msgspec.Struct, gc=False):
    """The fields that the benchmark reads, from a message of any type."""

    type: str
    player: str = ""
    n: int = 0
    phase: str = ""
    room: str = ""
    game: str = ""
    id: int | str = 0
    code: str = ""
    message: str = ""
    status: Status | None = None


_decode = msgspec.json.Decoder(Heard).decode
_encode = msgspec.json.Encoder().encode


def split_frames(data: bytes) -> tuple[list[bytes], bytes, bytes]:
    """Cheaper than the library. Gives the texts, the other frames, and what is left."""
    texts, others, start, view = [], b"", 0, memoryview(data)
    while (end := start + frame_length(view[start:])) <= len(data):
        if data[start] == _TEXT:
            texts.append(data[start + _LONG_HEADER_BYTES.get(data[start + 1], 2) : end])
        else:
            others += data[start:end]
        start = end
    return texts, others, data[start:]


class Client(asyncio.Protocol):
    async def connect(
        self, port: int, path: str, token: str = "", address: str = "127.0.0.1"
    ) -> Self:
        loop = asyncio.get_running_loop()
        self._socket = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"), max_size=None)
        self._opened = loop.create_future()
        transport, _ = await loop.create_connection(
            lambda: self, "127.0.0.1", port, local_addr=(address, 0)
        )
        self._transport = cast(asyncio.WriteTransport, transport)
        handshake = self._socket.connect()
        handshake.headers["Authorization"] = f"Bearer {token}"
        self._socket.send_request(handshake)
        self._flush()
        await self._opened
        return self

    def close(self) -> None:
        self._transport.abort()

    def send(self, **message: object) -> None:
        self._socket.send_text(_encode(message))
        self._flush()

    def read(self, text: bytes) -> None:
        self.hear(_decode(text))

    def hear(self, message: Heard) -> None:
        raise NotImplementedError

    def data_received(self, data: bytes) -> None:
        self._socket.receive_data(data)
        for event in self._socket.events_received():
            if not isinstance(event, Frame):
                self._finish_handshake()
            elif event.opcode is Opcode.TEXT:
                self.read(bytes(event.data))
            else:
                self._flush()

    def _finish_handshake(self) -> None:
        if self._socket.handshake_exc is None:
            self._opened.set_result(None)
        else:
            self._opened.set_exception(self._socket.handshake_exc)

    def _flush(self) -> None:
        if not self._transport.is_closing():
            self._transport.writelines(self._socket.data_to_send())
