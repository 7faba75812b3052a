"""Plugs hosting into a node, and rations the two queries that read every player."""

import asyncio
import logging

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.hosting import members
from minearena.features.hosting.about import Census, take_census
from minearena.features.hosting.members import ServerMember
from minearena.features.hosting.tables import admissions
from minearena.node.feature import Hooks, Node, Service, export_of
from minearena.store.database import DATABASE_ERRORS, describe
from minearena.store.identity import note_address
from minearena.store.paging import Paging
from minearena.web.invitation import invitation_for

log = logging.getLogger(__name__)

# A census is kept for so many times as long as it took, so a small server's is always fresh.
CENSUS_KEPT_FOR = 100


class Hosting(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._counting = asyncio.Lock()
        self._listing = asyncio.Lock()
        self._census: Census | None = None
        self._census_ends_ms = 0
        self.hooks = Hooks(
            on_delete=[_forget],
            exports={"admissions": export_of(admissions)},
            background=[self._note_address],
        )

    async def census(self) -> Census:
        clock = self._node.clock.steady
        async with self._counting:
            if self._census is None or clock.now() >= self._census_ends_ms:
                async with self._node.database.read() as connection:
                    began_ms = clock.now()
                    self._census = await take_census(connection)
                self._census_ends_ms = clock.now() + CENSUS_KEPT_FOR * (clock.now() - began_ms)
            return self._census

    async def list_members(self, search: str, paging: Paging) -> tuple[int, list[ServerMember]]:
        """One at a time, so that it never holds more than one of the database's readers."""
        async with self._listing, self._node.database.snapshot() as connection:
            return await members.listed(connection, search, paging, self._node.clock.now())

    async def _note_address(self) -> None:
        """For the links that commands print, which know none of the server's flags."""
        node = self._node
        try:
            async with node.database.write() as connection:
                await note_address(connection, node.arena_id, invitation_for(node.config).base)
        except DATABASE_ERRORS as error:
            log.warning("Could not store the server's address: %s", describe(error))


async def _forget(connection: AsyncConnection, player_id: str) -> None:
    await connection.execute(delete(admissions).filter_by(player_id=player_id))
