"""Who is asking: a program's bearer token, or a browser's cookie sent from our own pages."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from minearena.errors import RefusalError
from minearena.protocol.outgoing import PlayerName
from minearena.store.players import player_with_token
from minearena.web.arena import arena_of

COOKIE = "minearena_token"
# The longest that browsers keep one.
COOKIE_LIFETIME_S = 400 * 24 * 60 * 60


def token_of(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
    # A proxy's own Basic login uses the same header, and must not hide the cookie.
    if scheme.lower() == "bearer":
        return token.strip()
    if request.scope.get("method") not in ("GET", "HEAD"):
        check_origin(request)
    return request.cookies.get(COOKIE)


async def find_caller(request: HTTPConnection) -> PlayerName | None:
    token = token_of(request)
    if not token:
        return None
    async with arena_of(request).database.read() as connection:
        return await player_with_token(connection, token)


async def require_caller(request: HTTPConnection) -> PlayerName:
    player = await find_caller(request)
    if player is None:
        message = "Send a valid cookie or bearer token. POST /api/v1/guests gives both."
        raise RefusalError("unauthenticated", message)
    return player


def check_origin(request: HTTPConnection) -> None:
    """Browsers send cookies with other sites' requests too, but say where those came from."""
    origin = request.headers.get("origin")
    if origin is None or request.headers.get("sec-fetch-site") == "same-origin":
        return
    # The scheme is not compared, because a TLS proxy changes it.
    origin_host = origin.lower().partition("://")[2]
    own_host = request.headers.get("host", "").lower()
    if not origin_host or (
        origin_host != own_host and origin.lower() != arena_of(request).config.public_url
    ):
        raise RefusalError(
            "bad_origin",
            "This request came from another site. Behind a proxy, set --public-url.",
        )


def set_cookie(request: Request, response: Response, token: str) -> None:
    over_tls = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        COOKIE,
        token,
        max_age=COOKIE_LIFETIME_S,
        secure=over_tls or request.scope["scheme"] == "https",
        httponly=True,
        samesite="lax",
    )
