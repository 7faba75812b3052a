"""Challenge links. Until a viewer has finished one, they get counts and times only."""

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.challenges.comparison import compare
from minearena.challenges.links import require_challenge
from minearena.errors import RefusalError
from minearena.match import views
from minearena.store.players import names_of
from minearena.web.arena import arena_of
from minearena.web.identity import find_caller, require_caller
from minearena.web.json_api import json_response
from minearena.web.routes.games import require_game

PAGE_SIZE = 20
MAX_PAGE_SIZE = 100
MAX_OFFSET = 1_000_000


async def make_challenge(request: Request) -> Response:
    player = await require_caller(request)
    game = await require_game(request)
    return json_response({"id": await arena_of(request).challenges.link(game, player.id)})


async def show_challenge(request: Request) -> Response:
    limit = _whole_number(request, "limit", PAGE_SIZE, range(1, MAX_PAGE_SIZE + 1))
    offset = _whole_number(request, "offset", 0, range(MAX_OFFSET + 1))
    caller = await find_caller(request)
    async with arena_of(request).database.read() as connection:
        challenge = await require_challenge(connection, request.path_params["id"])
        names = await names_of(connection, [challenge.challenger])
        viewer = caller.id if caller else None
        comparison = await compare(connection, challenge.id, viewer, offset, limit)
    page = {
        "id": challenge.id,
        "challenger": names[challenge.challenger],
        "settings": views.settings_view(challenge.settings),
        "ghost": challenge.ghost,
    }
    return json_response(page | asdict(comparison))


def _whole_number(request: Request, name: str, default: int, allowed: range) -> int:
    text = request.query_params.get(name, str(default)).strip()
    if not (text.isdecimal() and len(text) < 10 and int(text) in allowed):
        message = f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}."
        raise RefusalError("bad_request", message)
    return int(text)


ROUTES = [
    Route("/api/v1/games/{id}/challenge", make_challenge, methods=["POST"]),
    Route("/api/v1/challenges/{id}", show_challenge),
]
