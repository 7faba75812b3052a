"""Guests, and the caller's own name."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.names import clean_name, guest_name
from minearena.protocol.outgoing import PlayerName
from minearena.store import players
from minearena.web.arena import arena_of
from minearena.web.identity import check_origin, find_caller, require_caller, set_cookie
from minearena.web.json_api import json_response, read_body


class NewGuest(Struct):
    name: str | None = None


class NewName(Struct):
    name: str


async def create_guest(request: Request) -> Response:
    check_origin(request)
    arena = arena_of(request)
    wanted = (await read_body(request, NewGuest)).name
    name = guest_name() if wanted is None else clean_name(wanted)
    async with arena.database.write() as connection:
        player = await players.create_guest(connection, name, arena.clock.now())
        token = await players.issue_token(connection, player.id, arena.clock.now())
    response = json_response({"player": player, "token": token})
    set_cookie(request, response, token)
    return response


async def show_caller(request: Request) -> Response:
    return json_response({"player": await find_caller(request)})


async def rename_caller(request: Request) -> Response:
    caller = await require_caller(request)
    name = clean_name((await read_body(request, NewName)).name)
    async with arena_of(request).database.write() as connection:
        await players.rename(connection, caller.id, name)
    return json_response({"player": PlayerName(caller.id, name, caller.guest)})


ROUTES = [
    Route("/api/v1/guests", create_guest, methods=["POST"]),
    Route("/api/v1/me", show_caller),
    Route("/api/v1/me", rename_caller, methods=["PATCH"]),
]
