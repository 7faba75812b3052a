"""Who is asking: a program's bearer token, or a browser's cookie sent from our own pages.

A route says whom it serves by taking one of the types at the end of this file.

Cookies ignore ports, so each arena writes only a cookie with its own id in the name. A browser that
lacks that one may hold a login under another: from before a restore or a move changed the id.
"""

from typing import Annotated, TypeVar

from starlette.requests import HTTPConnection
from starlette.responses import Response

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.service import Accounts
from minearena.features.accounts.tokens import Login, choose_token, is_login
from minearena.features.accounts.visits import find_visitor, welcome_back
from minearena.node.config import Config
from minearena.node.feature import Node
from minearena.store.players import player_with_token
from minearena.store.sanctions import refuse_if_banned
from minearena.web.connections.websocket import EXTENSION
from minearena.web.json_api import Json, json_response
from minearena.web.origins import bearer_token, check_origin, write_cookie
from minearena.web.routing import From

# How the name of every arena's cookie starts.
COOKIE = "minearena_token"
# As many as Chromium keeps for one host.
MAX_COOKIES = 180

_READING = ("GET", "HEAD")

Welcome = TypeVar("Welcome", bound=Login)


class RequestIdentity:
    """The tokens and cookies of one request."""

    def __init__(
        self, request: HTTPConnection, node: Node, config: Config, accounts: Accounts
    ) -> None:
        self._request = request
        self._node = node
        self._config = config
        self._accounts = accounts
        self._is_reading = request.scope.get("method") in _READING
        self._pass_name = f"minearena_known_{node.arena_id}"
        self._user_agent = request.headers.get("user-agent", "")
        self.cookie_name = f"{COOKIE}_{node.arena_id}"
        self.bearer_token = bearer_token(request)

    async def find_login(self, *, even_if_banned: bool = False) -> Login | None:
        """Refuses a banned player's sockets, and their requests that would change something."""
        if not (tokens := self._tokens()):
            return None
        async with self._node.database.read() as connection:
            token = await choose_token(connection, tokens)
            player, was_away = await find_visitor(connection, token)
            if player is not None and not (self._is_reading or even_if_banned):
                await refuse_if_banned(connection, player.id, self._node.clock.now())
        if player is not None and was_away:
            player = await welcome_back(self._node.database, player.id, token)
        return self._used(player, token)

    async def find_viewer(self) -> PlayerName | None:
        """For a route that only reads, and so must not wait for a write."""
        login = await self._look_up(self._tokens())
        if login is None:
            return None
        self._accounts.expiry.note_reader(login.player.id)
        return login.player

    async def find_guest(self) -> Login | None:
        """The caller, if a guest with their own login. A ban on them must not stop a login."""
        login = await self._look_up(self._tokens())
        return login if login and login.player.guest and await self._is_own(login) else None

    async def require_member(self, *, even_if_banned: bool) -> None:
        """For an invite-only server, where a ban stops reading too. It waits for no write."""
        player = await self.find_viewer()
        if player is None:
            raise self._unknown_caller()
        if not even_if_banned:
            async with self._node.database.read() as connection:
                await refuse_if_banned(connection, player.id, self._node.clock.now())

    async def require_token(self, *, even_if_banned: bool = False) -> Login:
        """A socket stays open only while its token lasts."""
        login = await self.find_login(even_if_banned=even_if_banned)
        if login is None:
            raise self._unknown_caller()
        if self._request.scope["type"] == "websocket":
            socket = self._request.scope["extensions"][EXTENSION]
            self._accounts.sockets.watch(socket, login.player, login.token)
        return login

    async def require_own_login(self, *, even_if_banned: bool = False) -> Login:
        login = await self.require_token(even_if_banned=even_if_banned)
        if not await self._is_own(login):
            raise RefusalError(
                "forbidden", gettext("An API token cannot manage its account. Log in.")
            )
        return login

    def check_origin(self) -> None:
        check_origin(self._request, self._config)

    async def welcome(self, login: Welcome) -> Json[Welcome]:
        """The answer to whoever has just become a player, or has logged in."""
        response = json_response(login)
        self.set_cookie(response, login.token)
        await self.give_browser_pass(response, login.player)
        self._accounts.devices.note_login(login, self._user_agent)
        return response

    def set_cookie(self, response: Response, token: str) -> None:
        write_cookie(self._request, response, self.cookie_name, token)

    async def clear_cookie(self, response: Response) -> None:
        if self.bearer_token not in (None, self._request.cookies.get(self.cookie_name)):
            return
        # A login under another name would now take over. That cookie may be another arena's too,
        # so it stays, and the login ends.
        while login := await self._look_up(self._cookie_tokens()):
            await self._accounts.access.log_out(login)
        self.set_cookie(response, "")

    def browser_pass(self) -> str:
        """What shows that this browser has been logged in to an account before."""
        return self._request.cookies.get(self._pass_name, "")

    async def give_browser_pass(self, response: Response, player: PlayerName) -> None:
        if not player.guest and self.bearer_token is None:
            made = await self._accounts.credentials.new_browser_pass(player.id)
            write_cookie(self._request, response, self._pass_name, made, path="/api/v1/login")

    async def _look_up(self, tokens: list[str]) -> Login | None:
        if not tokens:
            return None
        async with self._node.database.read() as connection:
            token = await choose_token(connection, tokens)
            player = await player_with_token(connection, token)
        return self._used(player, token)

    def _used(self, player: PlayerName | None, token: str) -> Login | None:
        if player is None:
            return None
        login = Login(player, token)
        self._accounts.devices.note_use(login, self._user_agent)
        return login

    def _unknown_caller(self) -> RefusalError:
        if not self._config.invite_only:
            return _unauthenticated()
        message = gettext("This server is invite-only. Log in, or accept an invitation.")
        return RefusalError("unauthenticated", message)

    async def _is_own(self, login: Login) -> bool:
        async with self._node.database.read() as connection:
            return await is_login(connection, login.token)

    def _tokens(self) -> list[str]:
        if self.bearer_token is not None:
            return [self.bearer_token] if self.bearer_token else []
        if not self._is_reading:
            self.check_origin()
        own = self._request.cookies.get(self.cookie_name)
        return [own] if own else self._cookie_tokens()

    def _cookie_tokens(self) -> list[str]:
        cookies = self._request.cookies
        return [token for name, token in cookies.items() if name.startswith(COOKIE)][-MAX_COOKIES:]


def _unauthenticated() -> RefusalError:
    message = gettext("Send a valid cookie or bearer token. POST /api/v1/guests gives both.")
    return RefusalError("unauthenticated", message)


def _identity(
    request: HTTPConnection, node: Node, config: Config, accounts: Accounts
) -> RequestIdentity:
    return RequestIdentity(request, node, config, accounts)


Identity = Annotated[RequestIdentity, From(_identity)]


async def _viewer_id(identity: Identity) -> str | None:
    viewer = await identity.find_viewer()
    return viewer.id if viewer else None


async def _viewer(identity: Identity) -> PlayerName | None:
    return await identity.find_viewer()


async def identify_player(identity: Identity) -> PlayerName:
    return (await identity.require_token()).player


async def _any_token(identity: Identity) -> Login:
    return await identity.require_token()


async def _own_login(identity: Identity) -> Login:
    return await identity.require_own_login()


async def _own_login_even_if_banned(identity: Identity) -> Login:
    return await identity.require_own_login(even_if_banned=True)


def require_viewer(viewer: object) -> None:
    """For a route that strangers may read, but not with every query."""
    if viewer is None:
        raise _unauthenticated()


# Anyone. A stranger is None.
Viewer = Annotated[PlayerName | None, From(_viewer)]
ViewerId = Annotated[str | None, From(_viewer_id)]
# A player with a login or an API token.
Player = Annotated[PlayerName, From(identify_player, login=True)]
AnyToken = Annotated[Login, From(_any_token, login=True)]
# For the steps that an API token may not take.
OwnLogin = Annotated[Login, From(_own_login, login=True)]
# A banned player may still secure their account, or leave.
OwnLoginEvenIfBanned = Annotated[Login, From(_own_login_even_if_banned, login=True)]
