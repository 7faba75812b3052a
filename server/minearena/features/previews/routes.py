"""The picture in a link's preview."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.previews.picture import draw
from minearena.features.previews.service import Previews
from minearena.node.feature import Node
from minearena.web.result_cache import ResultCache
from minearena.web.routing import Routes

routes = Routes()


@routes.add("GET /api/v1/previews/{kind}/{id}", "The picture for a link", gives=["image/png"])
async def show_picture(
    kind: str, id: str, request: Request, previews: Previews, node: Node, cache: ResultCache
) -> Response:
    """`kind` and `id` are the first two parts of a page's address: `g` for a finished game, `t`
    for a tournament, `s` for a sealed race, `clubs` for a club, or `join` for a club's link. It is
    the same for everyone, so nothing that is private has one.
    """
    card = await previews.card(kind, id)
    if card is None:
        raise RefusalError("no_such_preview", gettext("That link has no picture of its own."))
    make = partial(node.workers.documents.run, draw, card, node.config.name)
    picture = await cache.get(request, f"picture {card}", make)
    return Response(picture, headers={"Cache-Control": "no-store"}, media_type="image/png")
