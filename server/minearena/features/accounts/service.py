"""A player's life: arriving as a guest, registering, changing name, and leaving for good."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import delete, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.rates import RateLimit
from minearena.common.text import gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts import naming, recovery, recovery_links, tokens, visits
from minearena.features.accounts.access import Access
from minearena.features.accounts.credentials import Credentials
from minearena.features.accounts.delisting import relist, updating_tables
from minearena.features.accounts.devices import Devices
from minearena.features.accounts.expiry import Expiry
from minearena.features.accounts.export import export
from minearena.features.accounts.login_throttle import LoginThrottle
from minearena.features.accounts.overview import Overview, overview_of
from minearena.features.accounts.passwords import Hasher, check_new_password
from minearena.features.accounts.sockets import Sockets
from minearena.features.accounts.tables import accounts, guest_names, guest_visits, recovery_codes
from minearena.features.accounts.tokens import Login
from minearena.names import clean_name, guest_name
from minearena.node.feature import Hooks, Node, PlayerHook, Service, export_of
from minearena.store import former_guests
from minearena.store.players import create_guest, issue_token, lock_players, mark_deleted, rename
from minearena.store.tables import players


class Registration(Login):
    recovery_codes: list[str]


class Accounts(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._database = node.database
        self._clock = node.clock
        self._hasher = Hasher()
        throttle = LoginThrottle(node.database, node.clock)
        self.sockets = Sockets(node)
        self.expiry = Expiry(node)
        self.devices = Devices(node)
        self.access = Access(node, self.sockets)
        self.credentials = Credentials(node, self._hasher, throttle, self.sockets)
        # Room for a class of 100 behind one address to register, mistype and log in.
        self.address_limit = RateLimit(
            gettext("password requests from one address"), 120, burst=400
        )
        self._export_limit = RateLimit(gettext("exports"), 1, burst=5)
        self.hooks = Hooks(
            exports={"former_guests": export_of(former_guests.former_guests)},
            background=[throttle.sweep, self.sockets.run, self.expiry.run, self.devices.run],
        )

    async def new_guest(self, wanted: str | None, admit: PlayerHook | None = None) -> Login:
        """`admit` spends an invitation on the new player, or refuses."""
        if admit is None:
            self._refuse_if_invite_only()
        name = guest_name() if wanted is None else clean_name(wanted)
        async with self._database.write() as connection:
            player = await create_guest(connection, name, self._clock.now())
            if admit is not None:
                await admit(connection, player.id)
            await visits.note_first_visit(connection, player.id)
            # No account can have a name that the server made up.
            if wanted is not None:
                await naming.lock_for_new_guest(connection)
                await naming.check_free(connection, name, player.id, guest=True)
                await naming.note_guest_name(connection, name, player.id)
            return Login(player, await issue_token(connection, player.id, self._clock.now()))

    async def register(self, guest: Login | None, wanted: str, password: str) -> Registration:
        """A guest keeps their id, and their token too, so that open sockets play on."""
        if guest is None:
            self._refuse_if_invite_only()
        name = clean_name(wanted)
        check_new_password(password)
        guest_id = guest.player.id if guest else None
        # Checked here too, so that a taken name costs no hash.
        async with self._database.read() as connection:
            await naming.check_free(connection, name, guest_id, guest=False)
        password_hash = await self._hasher.hash(password)
        now_ms = self._clock.now()
        async with self._database.write() as connection:
            await naming.lock_for_naming(connection, name, guest_id)
            await naming.check_free(connection, name, guest_id, guest=False)
            if guest is None:
                player = await create_guest(connection, name, now_ms)
                token = await issue_token(connection, player.id, now_ms)
            else:
                player, token = await tokens.hold(connection, guest), guest.token
            if not player.guest:
                raise RefusalError(
                    "already_registered", gettext("You have just registered elsewhere.")
                )
            row = {"player_id": player.id, "password_hash": password_hash, "registered_ms": now_ms}
            await connection.execute(insert(accounts), row | naming.name_columns(name))
            await self._renamed(
                connection, await naming.give_to_account(connection, name, player.id)
            )
            await connection.execute(delete(guest_visits).filter_by(player_id=player.id))
            for hook in self._node.hooks.on_register:
                await hook(connection, player.id)
            codes = await recovery.replace_codes(connection, player.id)
        return Registration(PlayerName(player.id, name, guest=False), token, codes)

    async def register_again(self, login: Login, password: str, address: str) -> Registration:
        codes = await self.credentials.repeat_registration(login, password, address)
        return Registration(login.player, login.token, codes)

    async def rename(self, login: Login, wanted: str) -> PlayerName:
        name = clean_name(wanted)
        async with self._database.write() as connection:
            await naming.lock_for_naming(connection, name, login.player.id)
            player = await tokens.hold(connection, login)
            await naming.check_free(connection, name, player.id, guest=player.guest)
            if player.guest:
                await naming.note_guest_name(connection, name, player.id)
                await rename(connection, player.id, name)
                renamed = [player.id]
            else:
                account = update(accounts).where(accounts.c.player_id == player.id)
                await connection.execute(account.values(naming.name_columns(name)))
                renamed = await naming.give_to_account(connection, name, player.id)
            await self._renamed(connection, renamed)
        return PlayerName(player.id, name, player.guest, bot=player.bot)

    async def declare_bot(self, login: Login, password: str, address: str) -> PlayerName:
        """For good, or a program's results could later pass for a person's."""
        await self.credentials.confirm(login, password, address)
        async with self._database.write() as connection:
            player = await tokens.hold(connection, login)
            if not player.bot:
                account = update(accounts).filter_by(player_id=player.id)
                await connection.execute(account.values(bot_since_ms=self._clock.now()))
                await connection.execute(update(players).filter_by(id=player.id).values(bot=True))
                await relist(connection, player.id, self._node.hooks.on_listing)
        self.sockets.check_again(player.id)
        return PlayerName(player.id, player.name, player.guest, bot=True)

    async def overview(self, caller: Login) -> Overview:
        async with self._database.read() as connection:
            return await overview_of(connection, caller, self.devices)

    async def export(self, caller: Login) -> AsyncIterator[bytes | memoryview]:
        """Any refusal comes before the first byte."""
        self._export_limit.spend(caller.player.id, self._clock.now())
        return export(self._node, await self.overview(caller))

    async def delete(self, login: Login, password: str | None, address: str) -> None:
        """The player's row and results stay, nameless, so that opponents' games stay whole."""
        if not login.player.guest:
            if password is None:
                raise RefusalError(
                    "bad_request", gettext("Deleting an account takes its `password`.")
                )
            await self.credentials.confirm(login, password, address)
        async with self._database.read() as connection:
            known = [login.player.id, *await former_guests.guests_of(connection, login.player.id)]
        async with updating_tables(self._node, *known), self._database.write() as connection:
            await lock_players(connection, players.c.id.in_(known))
            player = await tokens.hold(connection, login)
            if player.guest != login.player.guest:
                raise RefusalError(
                    "forbidden", gettext("You have just registered: give your password.")
                )
            leaving = [player.id, *await former_guests.guests_of(connection, player.id)]
            await former_guests.forget(connection, player.id)
            for player_id in leaving:
                await _erase(connection, player_id, self._node.hooks.on_delete)
        for player_id in leaving:
            self.sockets.check_again(player_id)
            self._node.gateway.forget_name(player_id)

    async def _renamed(self, connection: AsyncConnection, player_ids: Sequence[str]) -> None:
        for hook in self._node.hooks.on_rename:
            for player_id in player_ids:
                await hook(connection, player_id)

    def _refuse_if_invite_only(self) -> None:
        if self._node.config.invite_only:
            raise RefusalError(
                "forbidden", gettext("On this server, only an invitation makes a new player.")
            )


async def _erase(connection: AsyncConnection, player_id: str, hooks: Sequence[PlayerHook]) -> None:
    for hook in hooks:
        await hook(connection, player_id)
    await tokens.revoke_all(connection, player_id)
    await recovery_links.end_link(connection, player_id)
    for table in (accounts, guest_names, guest_visits, recovery_codes):
        await connection.execute(delete(table).where(table.c.player_id == player_id))
    await mark_deleted(connection, player_id)
