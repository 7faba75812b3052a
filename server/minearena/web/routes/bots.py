"""An account's declaration that a program plays it."""

from starlette.requests import Request

from minearena.errors import RefusalError
from minearena.moderation.listing import relist
from minearena.web.arena import arena_of
from minearena.web.identity import require_login
from minearena.web.json_api import Json, json_response, read_body
from minearena.web.operations import Operation
from minearena.web.routes.accounts import Confirmation, admit
from minearena.web.routes.guests import Caller


async def declare_bot(request: Request) -> Json[Caller]:
    login, address = await require_login(request), admit(request)
    if login.player.guest:
        raise RefusalError("forbidden", "Only an account can be a bot. Register first.")
    password = (await read_body(request, Confirmation)).password
    player = await arena_of(request).accounts.declare_bot(login, password, address, relist)
    return json_response(Caller(player))


ROUTES = [
    Operation(
        "POST /api/v1/me/bot",
        declare_bot,
        "Declare your account a bot, for good",
        body=Confirmation,
        login=True,
    )
]
