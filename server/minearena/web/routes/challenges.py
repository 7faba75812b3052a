"""Challenge links. Until a viewer has finished one, they get counts and times only."""

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.challenges.comparison import compare
from minearena.challenges.links import require_challenge, topic_of
from minearena.match import views
from minearena.rankings.choices import read_paging
from minearena.store.players import names_of
from minearena.web.arena import arena_of
from minearena.web.identity import find_caller, require_caller
from minearena.web.json_api import json_response
from minearena.web.routes.games import require_game


async def make_challenge(request: Request) -> Response:
    player = await require_caller(request)
    game = await require_game(request)
    return json_response({"id": await arena_of(request).challenges.link(game, player.id)})


async def show_challenge(request: Request) -> Response:
    paging = read_paging(request.query_params)
    caller = await find_caller(request)
    async with arena_of(request).database.read() as connection:
        challenge = await require_challenge(connection, request.path_params["id"])
        names = await names_of(connection, [challenge.challenger])
        viewer = caller.id if caller else None
        comparison = await compare(connection, challenge.id, viewer, paging)
    page = {
        "id": challenge.id,
        "challenger": names[challenge.challenger],
        "settings": views.settings_view(challenge.settings),
        "ghost": challenge.ghost,
        "page": paging.page,
        "page_size": paging.size,
        "topic": topic_of(challenge.id),
    }
    return json_response(page | asdict(comparison))


ROUTES = [
    Route("/api/v1/games/{id}/challenge", make_challenge, methods=["POST"]),
    Route("/api/v1/challenges/{id}", show_challenge),
]
