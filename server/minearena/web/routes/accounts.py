"""Registering, logging in and out, and looking after one's account."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from minearena.accounts.tokens import Login
from minearena.web.arena import arena_of
from minearena.web.identity import (
    bearer_token,
    check_origin,
    clear_cookie,
    find_caller,
    require_login,
    require_token,
)
from minearena.web.json_api import Done, json_response, read_body
from minearena.web.limits import address_of
from minearena.web.routes.guests import welcome


class NameAndPassword(Struct):
    name: str
    password: str


class Recovery(NameAndPassword):
    code: str


class Confirmation(Struct):
    password: str


class NewPassword(Confirmation):
    new_password: str


class Deletion(Struct):
    # A guest has none.
    password: str | None = None


class NewToken(Struct):
    label: str


async def register(request: Request) -> Response:
    arena = arena_of(request)
    admit(request)
    body = await read_body(request, NameAndPassword)
    guest = await _guest_behind(request)
    registration = await arena.accounts.register(guest, body.name, body.password, arena.registrars)
    return welcome(request, registration)


async def log_in(request: Request) -> Response:
    address = admit(request)
    body = await read_body(request, NameAndPassword)
    credentials = arena_of(request).accounts.credentials
    return welcome(request, await credentials.log_in(body.name, body.password, address))


async def recover(request: Request) -> Response:
    address = admit(request)
    body = await read_body(request, Recovery)
    credentials = arena_of(request).accounts.credentials
    return welcome(request, await credentials.recover(body.name, body.code, body.password, address))


async def log_out(request: Request) -> Response:
    """Someone whose login has already ended is logged out just the same."""
    if await find_caller(request) is not None:
        await arena_of(request).accounts.access.log_out(await require_token(request))
    return _farewell(request)


async def log_out_elsewhere(request: Request) -> Response:
    await arena_of(request).accounts.access.log_out_elsewhere(await require_login(request))
    return json_response({})


async def show_account(request: Request) -> Response:
    return json_response(await arena_of(request).accounts.overview(await require_token(request)))


async def change_password(request: Request) -> Response:
    login, address = await require_login(request), admit(request)
    body = await read_body(request, NewPassword)
    credentials = arena_of(request).accounts.credentials
    await credentials.change_password(login, body.password, body.new_password, address)
    return json_response({})


async def renew_codes(request: Request) -> Response:
    login, address = await require_login(request), admit(request)
    body = await read_body(request, Confirmation)
    codes = await arena_of(request).accounts.credentials.renew_codes(login, body.password, address)
    return json_response({"recovery_codes": codes})


async def list_tokens(request: Request) -> Response:
    overview = await arena_of(request).accounts.overview(await require_token(request))
    return json_response({"api_tokens": overview.api_tokens})


async def make_token(request: Request) -> Response:
    login = await require_login(request)
    label = (await read_body(request, NewToken)).label
    return json_response(await arena_of(request).accounts.access.make_api_token(login, label))


async def revoke_token(request: Request) -> Response:
    login = await require_login(request)
    await arena_of(request).accounts.access.revoke_api_token(login, request.path_params["id"])
    return json_response({})


async def export(request: Request) -> Response:
    arena = arena_of(request)
    caller = await require_token(request)
    headers = {
        "Cache-Control": "no-store",
        "Content-Disposition": f'attachment; filename="minearena-{caller.player.id}.json"',
    }
    document = await arena.accounts.export(caller, arena.exporters)
    return StreamingResponse(document, headers=headers, media_type="application/json")


async def delete_caller(request: Request) -> Response:
    arena = arena_of(request)
    login, address = await require_login(request), admit(request)
    password = (await read_body(request, Deletion)).password
    await arena.accounts.delete(login, password, address, arena.forgetters)
    return _farewell(request)


def admit(request: Request) -> str:
    """Checks a request that may cost a hash, and gives the address that its guess counts for."""
    arena, address = arena_of(request), address_of(request)
    # Even with no cookie: another site could log its visitor in to an account of its choosing.
    if bearer_token(request) is None:
        check_origin(request)
    if arena.config.address_limits:
        arena.accounts.address_limit.spend(address, arena.clock.now())
    return address


async def _guest_behind(request: Request) -> Login | None:
    """A stale cookie is nobody's, but a wrong bearer token must not leave a history behind."""
    if bearer_token(request) is None and await find_caller(request) is None:
        return None
    login = await require_login(request)
    return login if login.player.guest else None


def _farewell(request: Request) -> Response:
    response = json_response(Done())
    clear_cookie(request, response)
    return response


ROUTES = [
    Route("/api/v1/accounts", register, methods=["POST"]),
    Route("/api/v1/login", log_in, methods=["POST"]),
    Route("/api/v1/recover", recover, methods=["POST"]),
    Route("/api/v1/logout", log_out, methods=["POST"]),
    Route("/api/v1/logout/others", log_out_elsewhere, methods=["POST"]),
    Route("/api/v1/me/account", show_account),
    Route("/api/v1/me/password", change_password, methods=["POST"]),
    Route("/api/v1/me/recovery-codes", renew_codes, methods=["POST"]),
    Route("/api/v1/me/tokens", list_tokens),
    Route("/api/v1/me/tokens", make_token, methods=["POST"]),
    Route("/api/v1/me/tokens/{id}", revoke_token, methods=["DELETE"]),
    Route("/api/v1/me/export", export),
    Route("/api/v1/me/delete", delete_caller, methods=["POST"]),
]
