"""An account's logins as devices: which browser each is, and when it was last used."""

import asyncio
import hashlib
import logging
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.clock import Alarm
from minearena.common.errors import RefusalError
from minearena.common.periods import moment
from minearena.common.text import gettext
from minearena.features.accounts.tables import devices
from minearena.features.accounts.tokens import IS_LOGIN, Login, logins_of
from minearena.features.accounts.user_agents import browser_in, system_in
from minearena.node.feature import Node
from minearena.store.database import DATABASE_ERRORS, describe
from minearena.store.players import hash_token
from minearena.store.tables import tokens
from minearena.store.upserts import overwrite

log = logging.getLogger(__name__)

STORE_EVERY_MS = 60_000
USES_AT_ONCE = 100
_MAX_USER_AGENT = 400


class Device(Struct):
    id: str
    logged_in_at: datetime
    current: bool
    # These are null if they are not known, as for a program, or a login that has long been idle.
    browser: str | None
    system: str | None
    last_used_at: datetime | None


class _Use(NamedTuple):
    browser: str | None
    system: str | None
    used_ms: int


class Devices:
    """A request must not wait for a write, so uses gather in memory and are stored later."""

    def __init__(self, node: Node) -> None:
        self._database = node.database
        self._clock = node.clock
        # By the token's hash: the user agent, and when.
        self._unstored: dict[bytes, tuple[str, int]] = {}
        self._due = asyncio.Event()

    def note_use(self, login: Login, user_agent: str) -> None:
        if not login.player.guest:
            use = (user_agent[:_MAX_USER_AGENT], self._clock.now())
            self._unstored[hash_token(login.token)] = use

    def note_login(self, login: Login, user_agent: str) -> None:
        """Its owner may look for it at once, by way of another node."""
        self.note_use(login, user_agent)
        if not login.player.guest:
            self._due.set()

    async def list_for(self, connection: AsyncConnection, caller: Login) -> list[Device]:
        own_hash = hash_token(caller.token)
        stored = (devices.c.browser, devices.c.system, devices.c.used_ms)
        query = logins_of(caller.player.id).outerjoin(devices).add_columns(*stored)
        listed = []
        for row in await connection.execute(query):
            use = self._unstored_use(row.hash) or row
            device = Device(
                id=_id_of(row.hash),
                logged_in_at=moment(row.created_ms),
                current=row.hash == own_hash,
                browser=use.browser,
                system=use.system,
                last_used_at=None if use.used_ms is None else moment(use.used_ms),
            )
            listed.append(device)
        return listed

    async def run(self) -> None:
        alarm = Alarm(self._clock.steady, self._due.set)
        try:
            while True:
                alarm.set(self._clock.steady.now() + STORE_EVERY_MS)
                await self._due.wait()
                self._due.clear()
                await self._store_all()
        finally:
            alarm.set(None)

    def _unstored_use(self, token_hash: bytes) -> _Use | None:
        noted = self._unstored.get(token_hash)
        return _Use(browser_in(noted[0]), system_in(noted[0]), noted[1]) if noted else None

    async def _store_all(self) -> None:
        hashes = list(self._unstored)
        try:
            for start in range(0, len(hashes), USES_AT_ONCE):
                await self._store(hashes[start : start + USES_AT_ONCE])
        except DATABASE_ERRORS as error:
            log.warning("Could not store when logins were last used: %s", describe(error))

    async def _store(self, hashes: list[bytes]) -> None:
        noted = {each: self._unstored[each] for each in hashes}
        # A locked token is about to end. The order keeps two nodes from a deadlock.
        lasting = select(tokens.c.hash).where(tokens.c.hash.in_(hashes), IS_LOGIN)
        lasting = lasting.order_by(tokens.c.hash).with_for_update(read=True, skip_locked=True)
        async with self._database.write() as connection:
            rows = [
                {"hash": each, **use._asdict()}
                for each in await connection.scalars(lasting)
                if (use := self._unstored_use(each))
            ]
            await overwrite(connection, devices, rows)
        for each in hashes:
            if self._unstored[each] is noted[each]:
                del self._unstored[each]


async def end_login(connection: AsyncConnection, player_id: str, device_id: str) -> None:
    hashes = await connection.scalars(logins_of(player_id).with_only_columns(tokens.c.hash))
    meant = [each for each in hashes if _id_of(each) == device_id]
    if not meant:
        raise RefusalError("no_such_device", gettext("You are not logged in on that device."))
    await connection.execute(delete(tokens).where(tokens.c.hash.in_(meant)))


def _id_of(token_hash: bytes) -> str:
    """Worked out, so that a login has one whether or not its use was ever stored."""
    return hashlib.sha256(b"device " + token_hash).hexdigest()[:16]
