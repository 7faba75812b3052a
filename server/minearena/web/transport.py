"""uvicorn's WebSocket protocol, with a bounded outbox and no queue or task between it and a room.

Through ASGI a client that stops reading blocks `send()` and `close()` for ever, and each message
costs a task switch and two changes to the poller. ASGI still does the handshake and the goodbye.
"""

from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import PayloadTooBig
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from minearena.protocol.close_codes import CloseCode
from minearena.protocol.codec import frame, message_too_large
from minearena.protocol.outgoing import Error

EXTENSION = "minearena.socket"
MAX_FRAME_BYTES = 64 * 1024
# Twice the largest snapshot: fifty open boards of 100x100.
MAX_OUTBOX_BYTES = 1024 * 1024
GOODBYE_S = 2


class GameSocket(WebSocketsSansIOProtocol):
    # Gets each message's bytes, and whether it was a text frame.
    on_message: Callable[[bytes, bool], None] | None = None

    def write(self, frames: bytes) -> None:
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        self.transport.write(frames)
        self._check_outbox()

    def hang_up(self, code: CloseCode) -> None:
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        self.conn.send_close(code)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self._say_goodbye(code)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope["extensions"])[EXTENSION] = self

    def send_receive_event_to_app(self) -> None:
        message = b"".join(self.frames)
        self.frames = []
        if self.on_message is not None and not self.close_sent:
            self.on_message(message, self.curr_msg_data_type == "text")

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments never reach the size limit, so they must not pile up.
        if event.data or event.fin:
            super().handle_cont(event)

    def handle_ping(self) -> None:
        super().handle_ping()
        self._check_outbox()

    def handle_parser_exception(self) -> None:
        if self.close_sent:
            return
        if isinstance(self.conn.parser_exc, PayloadTooBig):
            refusal = message_too_large()
            self.transport.write(frame(Error(refusal.code, refusal.message)))
        # Closing now, with the rest of the frame unread, would reset the connection and could
        # destroy the explanation on its way.
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.transport.write_eof()
        self._say_goodbye(CloseCode.TOO_BIG)

    def handle_close(self, event: Frame) -> None:
        super().handle_close(event)
        self._abort_soon()

    def eof_received(self) -> None:
        self._abort_soon()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        # A second close frame, after the answer to the client's own, would raise.
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def _check_outbox(self) -> None:
        if self.transport.get_write_buffer_size() > MAX_OUTBOX_BYTES:
            self.transport.abort()

    def _say_goodbye(self, code: CloseCode) -> None:
        self.stop_keepalive()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self._abort_soon()

    def _abort_soon(self) -> None:
        """A closing transport waits until everything is sent, and is pinged no more."""
        if self.close_timer is None:
            self.close_timer = self.loop.call_later(GOODBYE_S, self.transport.abort)
