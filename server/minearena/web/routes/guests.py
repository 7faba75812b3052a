"""Guests, and the caller's own name."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.accounts.tokens import Login
from minearena.web.arena import arena_of
from minearena.web.identity import (
    COOKIE,
    bearer_token,
    check_origin,
    find_caller,
    require_login,
    set_cookie,
)
from minearena.web.json_api import json_response, read_body


class NewGuest(Struct):
    name: str | None = None


class NewName(Struct):
    name: str


def welcome(request: Request, login: Login) -> Response:
    response = json_response(login)
    set_cookie(request, response, login.token)
    return response


async def create_guest(request: Request) -> Response:
    check_origin(request)
    arena = arena_of(request)
    wanted = (await read_body(request, NewGuest)).name
    arena.limits.charge_guest(request)
    return welcome(request, await arena.accounts.new_guest(wanted))


async def show_caller(request: Request) -> Response:
    player = await find_caller(request)
    response = json_response({"player": player})
    # Every page load asks this, so a regular's cookie never runs out.
    if player is not None and bearer_token(request) is None:
        set_cookie(request, response, request.cookies[COOKIE])
    return response


async def rename_caller(request: Request) -> Response:
    login = await require_login(request)
    wanted = (await read_body(request, NewName)).name
    return json_response({"player": await arena_of(request).accounts.rename(login, wanted)})


ROUTES = [
    Route("/api/v1/guests", create_guest, methods=["POST"]),
    Route("/api/v1/me", show_caller),
    Route("/api/v1/me", rename_caller, methods=["PATCH"]),
]
