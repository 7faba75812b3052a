"""The server's health, what a client needs to know about it, and the schemas of its API."""

import asyncio
import secrets
from functools import cache
from importlib.metadata import version
from typing import Any, Literal

import msgspec
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.requests import Request
from starlette.responses import Response

from minearena.common import metrics
from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.engine.game.levels import LEVELS
from minearena.engine.protocol.schema import describe_socket
from minearena.features.accounts.identity import Identity
from minearena.node.config import Config
from minearena.node.feature import Node
from minearena.rooms.visitor import unavailable
from minearena.web.client_files import load_client
from minearena.web.forwarding import may_be_from_outside
from minearena.web.invitation import Reach, invitation_for
from minearena.web.json_api import Json
from minearena.web.openapi import describe_api
from minearena.web.origins import bearer_token
from minearena.web.routing import Operation, Routes

VERSION = version("minearena")


class Health(Struct):
    status: Literal["alive", "ready"]


class Level(Struct):
    width: int
    height: int
    mines: int


class About(Struct):
    name: str
    invite_only: bool
    version: str
    client_version: str
    invite_base: str
    reach: Reach
    proxied: bool
    online: int
    levels: dict[str, Level]


routes = Routes()


@routes.add("GET /healthz", "Whether the process is alive")
async def show_alive() -> Health:
    return Health("alive")


@routes.add("GET /readyz", "Whether it can serve games")
async def show_ready(node: Node) -> Health:
    """It answers 503 while the node cannot run games."""
    if not node.directory.ready:
        raise unavailable()
    if not node.bus.connected:
        raise RefusalError(
            "unavailable", gettext("Redis is not answering, so other nodes are out of reach.")
        )
    return Health("ready")


@routes.add("GET /metrics", "Prometheus metrics", gives=["text/plain"])
async def show_metrics(request: Request, config: Config) -> Response:
    """It needs the operator's metrics token, or else a request from a private address."""
    if config.metrics_token is None:
        allowed = not may_be_from_outside(request, config)
    else:
        sent = bearer_token(request) or ""
        allowed = secrets.compare_digest(sent.encode("latin-1"), config.metrics_token.encode())
    if not allowed:
        message = gettext(
            "The metrics are private. Set --metrics-token, and send it as a bearer token."
        )
        raise RefusalError("forbidden", message)
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@routes.add("GET /api/v1/server", "The name, the version, the levels and who is online")
async def show_server(request: Request, config: Config, node: Node) -> About:
    """Put `invite_base` in front of `/r/CODE` to make an invitation. `reach` says who can open it:
    anyone (`public`), other devices that reach this address (`network`), or this computer alone
    (`loopback`). `proxied` is true in a container, or behind named proxies.
    """
    invitation = invitation_for(config, request.scope["scheme"], request.headers.get("host"))
    return About(
        name=config.name,
        invite_only=config.invite_only,
        version=VERSION,
        client_version=load_client().version,
        invite_base=invitation.base,
        reach=invitation.reach,
        proxied=config.proxied,
        online=await node.presence.online_count(),
        levels={name: Level(*size) for name, size in LEVELS.items()},
    )


# Making a schema holds up the event loop, so each is made once.
_socket_schema = cache(describe_socket)


@routes.add("GET /api/v1/openapi.json", "The OpenAPI document of these routes")
async def show_openapi(request: Request, identity: Identity) -> Json[dict[str, Any]]:
    state = request.app.state
    if not hasattr(state, "openapi"):
        operations = [route for route in request.app.routes if isinstance(route, Operation)]

        def describe() -> bytes:
            return msgspec.json.encode(describe_api(operations, VERSION, identity.cookie_name))

        # It is made once, and takes too long for the event loop.
        state.openapi = asyncio.create_task(asyncio.to_thread(describe))
    return Json(await asyncio.shield(state.openapi))


@routes.add("GET /api/v1/socket.json", "The JSON Schema of /ws/v1")
async def show_socket_schema() -> dict[str, Any]:
    return _socket_schema()
