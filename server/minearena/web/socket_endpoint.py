"""`/ws/v1`: authenticates the handshake, then joins the socket to a session until it closes."""

from functools import partial

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from minearena.errors import RefusalError
from minearena.protocol.close_codes import CloseCode
from minearena.protocol.codec import frame
from minearena.protocol.outgoing import Error
from minearena.rooms.session import Session
from minearena.rooms.tenure import unavailable
from minearena.store.database import DATABASE_ERRORS
from minearena.web.arena import arena_of
from minearena.web.identity import require_caller
from minearena.web.intake import Intake
from minearena.web.json_api import error_response
from minearena.web.transport import EXTENSION, GameSocket

# A page cannot read a refused handshake, so these are explained on an open socket.
_CLOSE_CODES = {"unauthenticated": CloseCode.UNAUTHENTICATED, "unavailable": CloseCode.RESTARTING}


async def play(websocket: WebSocket) -> None:
    arena = arena_of(websocket)
    socket: GameSocket = websocket.scope["extensions"][EXTENSION]
    try:
        player = await require_caller(websocket)
    except RefusalError as refusal:
        await _turn_away(websocket, socket, refusal)
        return
    except DATABASE_ERRORS:
        await _turn_away(websocket, socket, unavailable())
        return
    await websocket.accept()
    identify = partial(require_caller, websocket)
    session = Session(
        player, identify, socket, arena.directory, arena.presence, arena.clock, arena.handlers
    )
    socket.on_message = Intake(session).receive
    try:
        # Messages go straight to the intake, so the only thing left to receive is the close.
        await websocket.receive()
    finally:
        socket.on_message = None
        await session.close()


async def _turn_away(websocket: WebSocket, socket: GameSocket, refusal: RefusalError) -> None:
    if refusal.code not in _CLOSE_CODES:
        await websocket.send_denial_response(error_response(refusal.code, refusal.message))
        return
    await websocket.accept()
    socket.write(frame(Error(refusal.code, refusal.message)))
    socket.hang_up(_CLOSE_CODES[refusal.code])


ROUTES = [WebSocketRoute("/ws/v1", play)]
