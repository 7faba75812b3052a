"""The browser client, served from memory under a path that changes whenever any file does."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from minearena.resources import resource_folder

# Not from the system's table: on Windows that can call JavaScript plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_FOREVER = "public, max-age=31536000, immutable"
_NOT_PAGES = ("/api/", "/ws/", "/static/")
_NOT_PAGE_ENDINGS = (".ico", ".txt", ".xml")


class Asset(NamedTuple):
    media_type: str
    plain: bytes
    compressed: bytes


class Client(NamedTuple):
    version: str
    page: Asset
    assets: dict[str, Asset]


@cache
def load_client() -> Client:
    folder = resource_folder("client")
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    version = hashlib.sha256(repr(files).encode()).hexdigest()[:10]
    page = files.pop("index.html").replace(b"/static/", f"/static/{version}/".encode())
    assets = {name: _asset(name, content) for name, content in files.items()}
    return Client(version, _asset("index.html", page), assets)


class PageRoute(Route):
    """The client's router knows the pages, so every address that is not ours gets the document."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        path = scope.get("path", "")
        if path.startswith(_NOT_PAGES) or path.endswith(_NOT_PAGE_ENDINGS):
            return Match.NONE, {}
        return super().matches(scope)


async def show_page(request: Request) -> Response:
    return _respond(request, load_client().page, "no-cache")


async def show_asset(request: Request) -> Response:
    client = load_client()
    asset = client.assets.get(request.path_params["name"])
    if asset is None:
        raise HTTPException(404)
    # During an upgrade a page may ask a node of the other version; that answer is not kept.
    current = request.path_params["version"] == client.version
    return _respond(request, asset, _FOREVER if current else "no-store")


def _asset(name: str, content: bytes) -> Asset:
    return Asset(_MEDIA_TYPES[Path(name).suffix], content, gzip.compress(content, mtime=0))


def _respond(request: Request, asset: Asset, caching: str) -> Response:
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, headers=headers, media_type=asset.media_type)
    headers["Content-Encoding"] = "gzip"
    return Response(asset.compressed, headers=headers, media_type=asset.media_type)


ROUTES = [
    Route("/static/{version}/{name:path}", show_asset),
    PageRoute("/{path:path}", show_page),
]
