"""Arriving as a guest, registering, logging in and out, and looking after one's account."""

from typing import Annotated

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from minearena.common.clock import Clock
from minearena.common.workers import Workers
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts import recovery_links
from minearena.features.accounts.identity import (
    AnyToken,
    Identity,
    OwnLogin,
    OwnLoginEvenIfBanned,
)
from minearena.features.accounts.overview import Overview
from minearena.features.accounts.service import Accounts, Registration
from minearena.features.accounts.tokens import ApiToken, Login, NewApiToken
from minearena.names import clean_name, name_key
from minearena.store.database import Database
from minearena.web.callers import LimitedAddress
from minearena.web.downloads import attachment, json_download
from minearena.web.json_api import Done, Json, json_response
from minearena.web.limits import Limits, address_of
from minearena.web.routing import From, Routes


class NameAndPassword(Struct):
    name: str
    password: str


class LoginRequest(NameAndPassword):
    # Whether a guest who sends it brings their games, lessons, puzzles and imports along.
    bring_guest: bool = True


class Recovery(NameAndPassword):
    code: str
    bring_guest: bool = True


class RecoveryLink(Struct):
    link: str


class LinkRecovery(RecoveryLink):
    password: str
    bring_guest: bool = True


class LinkOwner(Struct):
    player: PlayerName


class Confirmation(Struct):
    password: str


class NewPassword(Confirmation):
    new_password: str


class Deletion(Struct):
    # A guest has none.
    password: str | None = None


class NewToken(Struct):
    label: str


class RecoveryCodes(Struct):
    recovery_codes: list[str]


class ApiTokens(Struct):
    api_tokens: list[ApiToken]


class NewGuest(Struct):
    name: str | None = None


class NewName(Struct):
    name: str


class Caller(Struct):
    player: PlayerName | None


def _admit_password(
    request: Request, identity: Identity, limited: LimitedAddress, accounts: Accounts, clock: Clock
) -> str:
    # Even with no cookie: another site could log its visitor in to an account of its choosing.
    if identity.bearer_token is None:
        identity.check_origin()
    if limited is not None:
        accounts.address_limit.spend(limited, clock.now())
    return address_of(request)


# For a request that may cost a hash: the address that its guess counts for.
PasswordAddress = Annotated[str, From(_admit_password)]

routes = Routes()


@routes.add("POST /api/v1/guests", "Become a guest")
async def create_guest(
    request: Request, identity: Identity, body: NewGuest, accounts: Accounts, limits: Limits
) -> Json[Login]:
    """Makes a player with no password, and sets the cookie. Without a `name`, the guest gets one
    like `Guest 4821`. An invite-only server refuses: see `POST /api/v1/invitations/accept`.
    """
    identity.check_origin()
    limits.charge_guest(request)
    return await identity.welcome(await accounts.new_guest(body.name))


@routes.add("GET /api/v1/me", "Who the caller is, if anyone")
async def show_caller(identity: Identity) -> Json[Caller]:
    """`player` is null for a stranger."""
    login = await identity.find_login()
    response = json_response(Caller(login.player if login else None))
    # Every page load asks this, so a regular's cookie never runs out.
    if login is not None and identity.bearer_token is None:
        identity.set_cookie(response, login.token)
    return response


@routes.add("PATCH /api/v1/me", "Change your name")
async def rename(login: OwnLogin, body: NewName, accounts: Accounts) -> Caller:
    """A room shows the new name after your next `join`. An API token cannot do this."""
    return Caller(await accounts.rename(login, body.name))


@routes.add("POST /api/v1/accounts", "Register")
async def register(
    request: Request,
    identity: Identity,
    address: PasswordAddress,
    body: NameAndPassword,
    accounts: Accounts,
) -> Json[Registration]:
    """A guest who calls this keeps their id and token, and anyone else becomes a new player.

    It is safe to repeat with the account's own login, name and password: that gives the same
    account with one more set of `recovery_codes`, and the earlier sets stay good. With another
    password the answer is `already_registered`. So become a guest first, or log in if an answer is
    lost.
    """
    caller = await _registrant(identity)
    is_browser = identity.bearer_token is None and "origin" in request.headers
    if caller is not None and _is_retry(caller.player, body.name, is_browser=is_browser):
        again = await accounts.register_again(caller, body.password, address)
        return await identity.welcome(again)
    guest = caller if caller and caller.player.guest else None
    return await identity.welcome(await accounts.register(guest, body.name, body.password))


@routes.add("POST /api/v1/login", "Log in")
async def log_in(
    identity: Identity, address: PasswordAddress, body: LoginRequest, accounts: Accounts
) -> Json[Login]:
    """If you call this as a guest, the guest's games, lessons, puzzles and imports move to the
    account, and the guest's tokens end. Send `bring_guest: false` to keep the guest.
    """
    guest = await identity.find_guest() if body.bring_guest else None
    known = identity.browser_pass()
    login = await accounts.credentials.log_in(body.name, body.password, address, known, guest)
    return await identity.welcome(login)


@routes.add("POST /api/v1/recover", "Set a password by a recovery code")
async def recover(
    identity: Identity, address: PasswordAddress, body: Recovery, accounts: Accounts
) -> Json[Login]:
    """Sets `password`, logs you in, and ends every other login and API token. Each `code` works
    once. `bring_guest` is as for a login.
    """
    guest = await identity.find_guest() if body.bring_guest else None
    login = await accounts.credentials.recover(body.name, body.code, body.password, address, guest)
    return await identity.welcome(login)


@routes.add("POST /api/v1/recover/link/check", "Whose a recovery link is")
async def check_recovery_link(body: RecoveryLink, database: Database, clock: Clock) -> LinkOwner:
    """It spends nothing. `link` is what the operator's `minearena recover` printed."""
    async with database.read() as connection:
        return LinkOwner(await recovery_links.owner_of(connection, body.link, clock.now()))


@routes.add("POST /api/v1/recover/link", "Set a password by a recovery link")
async def recover_by_link(
    identity: Identity, _: PasswordAddress, body: LinkRecovery, accounts: Accounts
) -> Json[Registration]:
    """As with a recovery code, but the account also gets new codes. The link works once."""
    guest = await identity.find_guest() if body.bring_guest else None
    login, codes = await accounts.credentials.recover_by_link(body.link, body.password, guest)
    return await identity.welcome(Registration(login.player, login.token, codes))


@routes.add("POST /api/v1/logout", "End this login")
async def log_out(identity: Identity, accounts: Accounts) -> Json[Done]:
    """Ends the token that was sent."""
    # Someone whose login has already ended is logged out just the same.
    login = await identity.find_login(even_if_banned=True)
    if login is None:
        return await _farewell(identity)
    await accounts.access.log_out(login)
    response = await _farewell(identity)
    # Its last pass may be from before a change of password.
    await identity.give_browser_pass(response, login.player)
    return response


@routes.add("POST /api/v1/logout/others", "End your other logins")
async def log_out_elsewhere(login: OwnLoginEvenIfBanned, accounts: Accounts) -> None:
    await accounts.access.log_out_elsewhere(login)


@routes.add("DELETE /api/v1/me/devices/{id}", "End one of your logins")
async def log_out_device(login: OwnLoginEvenIfBanned, id: str, accounts: Accounts) -> None:
    """`id` is that of one of the `devices` in `GET /api/v1/me/account`. Its sockets close."""
    await accounts.access.log_out_device(login, id)


@routes.add("GET /api/v1/me/account", "Your account")
async def show_account(caller: AnyToken, accounts: Accounts) -> Overview:
    return await accounts.overview(caller)


@routes.add("POST /api/v1/me/password", "Change your password")
async def change_password(
    login: OwnLoginEvenIfBanned, address: PasswordAddress, body: NewPassword, accounts: Accounts
) -> None:
    """`password` is the current one. This also ends your other logins."""
    await accounts.credentials.change_password(login, body.password, body.new_password, address)


@routes.add("POST /api/v1/me/recovery-codes", "New recovery codes")
async def renew_codes(
    login: OwnLogin, address: PasswordAddress, body: Confirmation, accounts: Accounts
) -> RecoveryCodes:
    """The new codes take the place of the old ones."""
    return RecoveryCodes(await accounts.credentials.renew_codes(login, body.password, address))


@routes.add("GET /api/v1/me/tokens", "Your API tokens")
async def list_tokens(caller: AnyToken, accounts: Accounts) -> ApiTokens:
    return ApiTokens((await accounts.overview(caller)).api_tokens)


@routes.add("POST /api/v1/me/tokens", "Make an API token")
async def make_token(login: OwnLogin, body: NewToken, accounts: Accounts) -> NewApiToken:
    """The `token` is never shown again. It can play and read, but cannot manage the account."""
    return await accounts.access.make_api_token(login, body.label)


@routes.add("DELETE /api/v1/me/tokens/{id}", "Revoke an API token")
async def revoke_token(login: OwnLogin, id: str, accounts: Accounts) -> None:
    await accounts.access.revoke_api_token(login, id)


@routes.add("GET /api/v1/me/export", "All that is stored of you", gives=["application/json"])
async def export(caller: AnyToken, accounts: Accounts, workers: Workers) -> Response:
    """One JSON object, with the fields of `GET /api/v1/me/account` and a list for each kind of
    thing that is stored. It holds no password, token or recovery code.
    """
    headers = attachment(f"minearena-{caller.player.id}.json")
    return await json_download(workers.documents, await accounts.export(caller), headers)


@routes.add("POST /api/v1/me/delete", "Delete yourself")
async def delete_caller(
    login: OwnLoginEvenIfBanned,
    identity: Identity,
    address: PasswordAddress,
    body: Deletion,
    accounts: Accounts,
) -> Json[Done]:
    """An account must give its `password`, and a guest needs none. Finished games stay, under the
    name `Former player`.
    """
    await accounts.delete(login, body.password, address)
    return await _farewell(identity)


async def _registrant(identity: Identity) -> Login | None:
    """A stale cookie is nobody's, but a wrong bearer token must not leave a history behind."""
    if identity.bearer_token is None and await identity.find_login() is None:
        return None
    return await identity.require_own_login()


def _is_retry(caller: PlayerName, name: str, *, is_browser: bool) -> bool:
    """A program may make a second account. A browser has one cookie, and would lose the first."""
    if caller.guest:
        return False
    return is_browser or name_key(clean_name(name)) == name_key(caller.name)


async def _farewell(identity: Identity) -> Json[Done]:
    response = json_response(Done())
    await identity.clear_cookie(response)
    return response
