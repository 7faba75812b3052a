"""Runs the dispatcher, and follows what becomes of clubs and of those who added a webhook."""

from collections.abc import AsyncIterator

import msgspec
from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.rates import RateLimit
from minearena.common.text import gettext
from minearena.features.webhooks.dispatcher import Dispatcher
from minearena.features.webhooks.settings import remove_webhook
from minearena.features.webhooks.tables import webhooks
from minearena.node.feature import Hooks, Node, Service
from minearena.store.paging import pages_of


class Webhooks(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.dispatcher = Dispatcher(node)
        # Discord shuts out a server that makes many requests which fail.
        self.tests = RateLimit(gettext("test posts by a player"), per_minute=2, burst=10)
        self.hooks = Hooks(
            on_club_delete=[remove_webhook],
            on_delete=[_forget],
            on_guest_merge=[_pass_on],
            exports={"webhooks_added": _export},
            background=[self.dispatcher.run],
        )


async def _forget(connection: AsyncConnection, player_id: str) -> None:
    await _pass_on(connection, player_id, None)


async def _pass_on(connection: AsyncConnection, player_id: str, heir_id: str | None) -> bool:
    passing = update(webhooks).filter_by(added_by=player_id).values(added_by=heir_id)
    return bool((await connection.execute(passing)).rowcount)


async def _export(node: Node, player_id: str) -> AsyncIterator[bytes]:
    query = select(webhooks.c.club_id, webhooks.c.service).filter_by(added_by=player_id)
    async for page in pages_of(node.database, query, [webhooks.c.club_id]):
        yield msgspec.json.encode(page)
