"""Whether a room exists, and who is connected to it."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.identifiers import read_room_code
from minearena.rooms.room import no_such_room
from minearena.rooms.roster import Roster
from minearena.store.rooms import find_room
from minearena.web.arena import arena_of
from minearena.web.json_api import json_response


async def show_room(request: Request) -> Response:
    arena = arena_of(request)
    code = read_room_code(request.path_params["code"])
    async with arena.database.read() as connection:
        stored = await find_room(connection, code)
    if stored is None:
        raise no_such_room(code)
    mode = Roster.from_json(stored.roster).settings.mode
    online = sorted(await arena.presence.online_in(code))
    return json_response({"room": code, "mode": mode, "online": online})


ROUTES = [Route("/api/v1/rooms/{code}", show_room)]
