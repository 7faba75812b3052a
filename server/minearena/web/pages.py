"""The browser client, served from memory under a path that changes whenever any file does."""

import html
import string
from functools import cache, lru_cache

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from minearena.common.text import gettext, render
from minearena.node.config import Config
from minearena.web.client_files import Asset, load_client
from minearena.web.invitation import MAX_HOST_LENGTH
from minearena.web.previews import Preview, preview_for, preview_tags

_FOREVER = "public, max-age=31536000, immutable"
_NOT_PAGES = ("/api/", "/ws/", "/static/")
_NOT_PAGE_ENDINGS = (".ico", ".txt", ".xml")

# Where newcomers arrive, the document itself asks for the page's code.
_LANDING_PAGES = {"": "features/solo/home-page.js", "r": "features/rooms/room-page.js"}

# The words of `index.html`, which are shown where the client's scripts cannot run.
_NOTICES = {
    "old_browser": gettext(
        "This browser is too old for Minearena, which needs Chrome or Edge 123, Firefox 125, or "
        "Safari 17.5 (iOS 17.5)."
    ),
    "no_script": gettext("Minearena needs JavaScript to run."),
}


class PageRoute(Route):
    """The client's router knows the pages, so every address that is not ours gets the document."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        path = scope.get("path", "")
        if path.startswith(_NOT_PAGES) or path.endswith(_NOT_PAGE_ENDINGS):
            return Match.NONE, {}
        return super().matches(scope)


async def show_page(request: Request) -> Response:
    section = request.path_params["path"].partition("/")[0]
    host = request.headers.get("host", "")[:MAX_HOST_LENGTH]
    config: Config = request.app.state.services[Config]
    site = config.public_url or f"{request.scope['scheme']}://{host}"
    page = _document(
        site, config.name, preview_for(section, config.name), _LANDING_PAGES.get(section, "main.js")
    )
    return _respond(request, page, "no-cache")


async def show_asset(request: Request) -> Response:
    client = load_client()
    asset = client.assets.get(request.path_params["name"])
    if asset is None:
        raise HTTPException(404)
    # During an upgrade a page may ask a node of the other version; that answer is not kept.
    current = request.path_params["version"] == client.version
    return _respond(request, asset, _FOREVER if current else "no-store")


@lru_cache(maxsize=64)
def _document(site: str, name: str, preview: Preview, entry: str) -> Asset:
    client = load_client()
    folder = f"/static/{client.version}/"
    head = [
        *preview_tags(preview, name, f"{site}{folder}images/preview.png"),
        *(f'<link rel="modulepreload" href="{folder}{name}">' for name in _modules(entry)),
    ]
    notices = {name: html.escape(render(words)) for name, words in _NOTICES.items()}
    template = string.Template(client.page.replace("/static/", folder))
    page = template.substitute(notices, name=html.escape(name))
    page = page.replace("</head>", "\n".join([*head, "</head>"]))
    return Asset.of("index.html", page.encode())


@cache
def _modules(entry: str) -> list[str]:
    return list(dict.fromkeys(load_client().modules_behind("main.js", entry)))


def _respond(request: Request, asset: Asset, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, headers=headers, media_type=asset.media_type)
    headers["Content-Encoding"] = "gzip"
    return Response(asset.compressed, headers=headers, media_type=asset.media_type)


ASSETS = Route("/static/{version}/{name:path}", show_asset)
PAGES = PageRoute("/{path:path}", show_page)
