from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.errors import RefusalError
from minearena.identifiers import is_id
from minearena.rankings.best_times import record_of
from minearena.web.arena import arena_of
from minearena.web.json_api import json_response


async def show_player(request: Request) -> Response:
    arena = arena_of(request)
    player_id = request.path_params["id"]
    async with arena.database.read() as connection:
        record = await record_of(connection, player_id) if is_id(player_id) else None
    if record is None:
        raise RefusalError("no_such_player", "There is no player with that id.")
    online = await arena.presence.is_online(player_id)
    return json_response({**asdict(record), "online": online, "ratings": {}})


ROUTES = [Route("/api/v1/players/{id}", show_player)]
