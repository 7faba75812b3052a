"""The server's health, and what a client needs to know about it."""

from importlib.metadata import version

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena import metrics
from minearena.errors import RefusalError
from minearena.game.levels import LEVELS
from minearena.rooms.visitor import unavailable
from minearena.web.arena import arena_of
from minearena.web.client_files import load_client
from minearena.web.invitation import invitation_for
from minearena.web.json_api import json_response

VERSION = version("minearena")


async def show_alive(_request: Request) -> Response:
    return json_response({"status": "alive"})


async def show_ready(request: Request) -> Response:
    arena = arena_of(request)
    if not arena.directory.ready:
        raise unavailable()
    if not arena.bus.connected:
        raise RefusalError(
            "unavailable", "Redis is not answering, so other nodes are out of reach."
        )
    return json_response({"status": "ready"})


async def show_metrics(_request: Request) -> Response:
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


async def show_server(request: Request) -> Response:
    arena = arena_of(request)
    invitation = invitation_for(arena.config, request.scope["scheme"], request.headers.get("host"))
    return json_response(
        {
            "version": VERSION,
            "client_version": load_client().version,
            "invite_base": invitation.base,
            "reach": invitation.reach,
            "online": await arena.presence.online_count(),
            "levels": {name: size._asdict() for name, size in LEVELS.items()},
        }
    )


ROUTES = [
    Route("/healthz", show_alive),
    Route("/readyz", show_ready),
    Route("/metrics", show_metrics),
    Route("/api/v1/server", show_server),
]
