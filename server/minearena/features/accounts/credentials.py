"""Everything that takes a password or a recovery code. No transaction waits for a hash."""

import hmac
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import new_id
from minearena.common.text import gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts import recovery, recovery_links, tokens
from minearena.features.accounts.guest_merge import move_guest
from minearena.features.accounts.login_throttle import LoginThrottle, WrongGuessError
from minearena.features.accounts.passwords import Hasher, check_new_password
from minearena.features.accounts.sockets import Sockets
from minearena.features.accounts.tables import accounts
from minearena.features.accounts.tokens import Login
from minearena.names import clean_name, name_key
from minearena.node.feature import Node
from minearena.store.players import lock_players, name_in
from minearena.store.tables import players


class Account(NamedTuple):
    player: PlayerName
    password_hash: str

    def browser_pass(self, browser: str) -> str:
        """Signed with the salted hash, which only we know and a new password replaces."""
        signature = hmac.digest(self.password_hash.encode(), browser.encode(), "sha256")
        return f"{browser}.{signature[:16].hex()}"

    def has_given(self, browser_pass: str) -> bool:
        genuine = self.browser_pass(browser_pass.partition(".")[0])
        return hmac.compare_digest(genuine.encode(), browser_pass.encode())


class Credentials:
    def __init__(
        self, node: Node, hasher: Hasher, throttle: LoginThrottle, sockets: Sockets
    ) -> None:
        self._database = node.database
        self._hooks = node.hooks
        self._clock = node.clock
        self._hasher = hasher
        self._throttle = throttle
        self._sockets = sockets

    async def log_in(
        self,
        name: str,
        password: str,
        address: str,
        browser_pass: str = "",
        guest: Login | None = None,
    ) -> Login:
        key = name_key(clean_name(name))
        wrong = WrongGuessError(
            "unauthenticated", gettext("No account has that name and password.")
        )
        async with self._database.read() as connection:
            account = await _find_account(connection, name_key=key)
        if account is not None and account.has_given(browser_pass):
            # An allowance of its own, which no stranger can use up.
            limit = self._throttle.limit(f"login {key}", browser_pass, in_all=False)
        else:
            limit = self._throttle.limit(f"login {key}", address)
        async with limit:
            # Which names have accounts is public, so an unknown one need not take as long.
            if account is None or not await self._hasher.matches(account.password_hash, password):
                raise wrong
        player = account.player
        async with self._database.write() as connection:
            await _lock(connection, player, guest)
            # A password that was changed during the check must not let this login in after all.
            if await _find_account(connection, player_id=player.id) != account:
                raise wrong
            return await self._let_in(connection, player, guest)

    async def new_browser_pass(self, player_id: str) -> str:
        """Empty if the player has no account."""
        async with self._database.read() as connection:
            account = await _find_account(connection, player_id=player_id)
        return account.browser_pass(new_id()) if account else ""

    async def recover(
        self,
        name: str,
        typed_code: str,
        password: str,
        address: str,
        guest: Login | None = None,
    ) -> Login:
        """Someone else may have had the account, so API tokens end with the logins."""
        key = name_key(clean_name(name))
        code = recovery.read_code(typed_code)
        check_new_password(password)
        wrong = WrongGuessError(
            "unauthenticated",
            gettext("No account has that name and recovery code. A code works once."),
        )
        # No crowd can guess 80 bits, so none needs to be able to shut this way in.
        limit = self._throttle.limit(f"recovery {key}", address, in_all=False)
        async with limit, self._database.read() as connection:
            account = await _find_account(connection, name_key=key)
            if account is None or not await recovery.has_code(connection, account.player.id, code):
                raise wrong
        player = account.player
        password_hash = await self._hasher.hash(password)
        async with self._database.write() as connection:
            await _lock(connection, player, guest)
            if not await recovery.use_code(connection, player.id, code):
                raise wrong
            await _set_password(connection, player.id, password_hash)
            await tokens.revoke_all(connection, player.id)
            login = await self._let_in(connection, player, guest)
        self._sockets.check_again(player.id)
        return login

    async def recover_by_link(
        self, link: str, password: str, guest: Login | None = None
    ) -> tuple[Login, list[str]]:
        """Also gives new recovery codes, since the old ones are lost."""
        async with self._database.read() as connection:
            player = await recovery_links.owner_of(connection, link, self._clock.now())
        check_new_password(password)
        password_hash = await self._hasher.hash(password)
        async with self._database.write() as connection:
            await _lock(connection, player, guest)
            # It may have been used while the password was hashed.
            await recovery_links.owner_of(connection, link, self._clock.now())
            await _set_password(connection, player.id, password_hash)
            await tokens.revoke_all(connection, player.id)
            codes = await recovery.replace_codes(connection, player.id)
            login = await self._let_in(connection, player, guest)
        self._sockets.check_again(player.id)
        return login, codes

    async def confirm(self, login: Login, password: str, address: str) -> None:
        """For steps that someone at an unlocked screen must not be able to take."""
        async with self._database.read() as connection:
            account = await _find_account(connection, player_id=login.player.id)
        if account is None:
            raise RefusalError("forbidden", gettext("A guest has no password. Register first."))
        async with self._throttle.limit(f"confirmation {login.player.id}", address):
            if not await self._hasher.matches(account.password_hash, password):
                raise WrongGuessError("forbidden", gettext("That is not your current password."))

    async def change_password(self, login: Login, current: str, new: str, address: str) -> None:
        check_new_password(new)
        await self.confirm(login, current, address)
        password_hash = await self._hasher.hash(new)
        async with self._database.write() as connection:
            await tokens.hold(connection, login)
            await _set_password(connection, login.player.id, password_hash)
            await tokens.end_other_logins(connection, login)
        self._sockets.check_again(login.player.id)

    async def renew_codes(self, login: Login, password: str, address: str) -> list[str]:
        await self.confirm(login, password, address)
        async with self._database.write() as connection:
            await tokens.hold(connection, login)
            return await recovery.replace_codes(connection, login.player.id)

    async def repeat_registration(self, login: Login, password: str, address: str) -> list[str]:
        """More codes, and none less: the first answer may be lost, or saved from another tab."""
        try:
            await self.confirm(login, password, address)
        except WrongGuessError:
            raise WrongGuessError(
                "already_registered",
                gettext(
                    "You have already registered, as \u201c{name}\u201d, with another password.",
                    name=login.player.name,
                ),
            ) from None
        async with self._database.write() as connection:
            await tokens.hold(connection, login)
            if not await recovery.has_room_for_a_set(connection, login.player.id):
                raise RefusalError(
                    "already_registered",
                    gettext(
                        "You have already registered, as \u201c{name}\u201d.",
                        name=login.player.name,
                    ),
                )
            return await recovery.add_codes(connection, login.player.id)

    async def _let_in(
        self, connection: AsyncConnection, player: PlayerName, guest: Login | None
    ) -> Login:
        if guest is not None:
            hooks = self._hooks.on_guest_merge
            await move_guest(connection, guest, player.id, self._clock.now(), hooks)
        return await tokens.add_login(connection, player, self._clock.now())


async def _lock(connection: AsyncConnection, player: PlayerName, guest: Login | None) -> None:
    ids = [player.id, guest.player.id] if guest else [player.id]
    await lock_players(connection, players.c.id.in_(ids))


async def _find_account(connection: AsyncConnection, **columns: str) -> Account | None:
    query = select(accounts.c.password_hash, players).select_from(accounts).filter_by(**columns)
    row = (await connection.execute(query.join(players))).first()
    return Account(name_in(row), row.password_hash) if row else None


async def _set_password(connection: AsyncConnection, player_id: str, password_hash: str) -> None:
    """However it comes about, a new password ends the account's recovery link."""
    await recovery_links.end_link(connection, player_id)
    await connection.execute(
        update(accounts).filter_by(player_id=player_id).values(password_hash=password_hash)
    )
