"""Gives the pages their previews. A card holds only what any stranger with the link may read."""

import zlib
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import quote

from minearena.common.text import gettext, listed, sentences
from minearena.features.previews.card import MAX_ROWS, Card, row_in_words
from minearena.features.previews.clubs import club_card, invitation_card
from minearena.features.previews.contests import sealed_card, tournament_card
from minearena.features.previews.games import game_card
from minearena.node.feature import Hooks, Node, Preview, Service

_CardReader = Callable[[Node, str], Awaitable[Card | None]]

# By the first part of a page's address.
_READERS: dict[str, _CardReader] = {
    "g": game_card,
    "t": tournament_card,
    "s": sealed_card,
    "clubs": club_card,
    "join": invitation_card,
}


class Previews(Service):
    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.hooks = Hooks(previews={kind: partial(self._preview, kind) for kind in _READERS})

    async def card(self, kind: str, name: str) -> Card | None:
        # A chat program has no login.
        if kind not in _READERS or self._node.config.invite_only:
            return None
        card = await _READERS[kind](self._node, name)
        return card and card._replace(rows=card.rows[:MAX_ROWS])

    async def _preview(self, kind: str, name: str) -> Preview | None:
        card = await self.card(kind, name)
        if card is None:
            return None
        description = card.detail
        if card.rows:
            table = listed([row_in_words(row) for row in card.rows])
            description = sentences(description, gettext("{table}.", table=table))
        # Chat programs keep a picture by its address, which must therefore change with it.
        version = zlib.crc32(repr(card).encode())
        picture = f"/api/v1/previews/{kind}/{quote(name, safe='')}?v={version}"
        return Preview(card.title, description, picture)
