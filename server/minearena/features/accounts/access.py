"""Logging out, and making and revoking API tokens."""

from minearena.features.accounts import devices, tokens
from minearena.features.accounts.sockets import Sockets
from minearena.features.accounts.tokens import Login, NewApiToken
from minearena.node.feature import Node
from minearena.store.players import revoke_token


class Access:
    def __init__(self, node: Node, sockets: Sockets) -> None:
        self._database = node.database
        self._clock = node.clock
        self._sockets = sockets

    async def log_out(self, caller: Login) -> None:
        async with self._database.write() as connection:
            await revoke_token(connection, caller.token)
        self._sockets.check_again(caller.player.id)

    async def log_out_elsewhere(self, login: Login) -> None:
        async with self._database.write() as connection:
            await tokens.hold(connection, login)
            await tokens.end_other_logins(connection, login)
        self._sockets.check_again(login.player.id)

    async def log_out_device(self, login: Login, device_id: str) -> None:
        async with self._database.write() as connection:
            await tokens.hold(connection, login)
            await devices.end_login(connection, login.player.id, device_id)
        self._sockets.check_again(login.player.id)

    async def make_api_token(self, login: Login, label: str) -> NewApiToken:
        async with self._database.write() as connection:
            return await tokens.make_api_token(connection, login, label, self._clock.now())

    async def revoke_api_token(self, login: Login, token_id: str) -> None:
        async with self._database.write() as connection:
            await tokens.revoke_api_token(connection, login.player.id, token_id)
        self._sockets.check_again(login.player.id)
