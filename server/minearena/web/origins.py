"""Where a request comes from, what it proves itself with, and cookies that suit its origin."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.node.config import Config

# The longest that browsers keep one.
COOKIE_LIFETIME_S = 400 * 24 * 60 * 60

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def bearer_token(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
    # A proxy's own Basic login uses the same header, and must not hide the cookie.
    return token.strip() if scheme.lower() == "bearer" else None


def check_origin(request: HTTPConnection, config: Config) -> None:
    """Browsers send cookies with other sites' requests too, but say where those came from."""
    origin = request.headers.get("origin")
    if origin is None or request.headers.get("sec-fetch-site") == "same-origin":
        return
    if not _is_own_origin(request, config, origin.lower()):
        raise RefusalError(
            "bad_origin",
            gettext("This request came from another site. Behind a proxy, set --public-url."),
        )


def write_cookie(
    request: HTTPConnection, response: Response, name: str, value: str, path: str = "/"
) -> None:
    """An empty value removes it."""
    # A GET carries no Origin, and renewing the cookie must not take its Secure flag away.
    page = request.headers.get("origin") or request.headers.get("referer", "")
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_LIFETIME_S if value else 0,
        path=path,
        secure=page.startswith("https:") or _known_to_use_tls(request),
        httponly=True,
        samesite="lax",
    )


def _is_own_origin(request: HTTPConnection, config: Config, origin: str) -> bool:
    if origin == config.public_url:
        return True
    scheme, _, origin_host = origin.partition("://")
    # A proxy may hide that the request came over TLS, but it never makes that up.
    if scheme not in _DEFAULT_PORTS or (scheme == "http" and _known_to_use_tls(request)):
        return False
    # Another site's page cannot set either header.
    own_hosts = [_first_value(request, "host"), _first_value(request, "x-forwarded-host")]
    return origin_host in [host.removesuffix(_DEFAULT_PORTS[scheme]) for host in own_hosts if host]


def _known_to_use_tls(request: HTTPConnection) -> bool:
    forwarded = _first_value(request, "x-forwarded-proto")
    return request.scope["scheme"] in ("https", "wss") or forwarded in ("https", "wss")


def _first_value(request: HTTPConnection, header: str) -> str:
    return request.headers.get(header, "").partition(",")[0].strip().lower()
