"""Whose request it is, when it comes through a proxy or a tunnel.

Each proxy appends to X-Forwarded-For the address that it saw, and all that stands before is the
client's own word. So the header is read from the end, and only as far as proxies vouch for it.
"""

import logging

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from minearena.node.config import LOOPBACK, Config, is_among, read_address

log = logging.getLogger(__name__)

MAX_PROXIES = 8

_PEER = "minearena.peer"
_FORWARDING_HEADERS = ("x-forwarded-", "forwarded", "x-real-ip", "cf-connecting-ip", "via")


class FindClient:
    """Puts the player's address and scheme in place of the proxy's."""

    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app = app
        self._config = config
        self._tunnel_names_clients = True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        peer, port = scope.get("client") or ("", 0)
        scope[_PEER] = peer
        if self._config.is_proxy(peer):
            headers = Headers(scope=scope)
            # If all such players shared one address, any of them could use up everyone's limits.
            scope["client"] = (self._client(scope, headers) or f"connection {port}", port)
            if _values(headers, "x-forwarded-proto")[-1:] in (["https"], ["wss"]):
                scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        await self._app(scope, receive, send)

    def _client(self, scope: Scope, headers: Headers) -> str | None:
        """None if a tunnel hides it."""
        address: str = scope[_PEER]
        earlier = [_without_port(each) for each in _values(headers, "x-forwarded-for")]
        while earlier and self._config.is_trusted_proxy(address):
            address = earlier.pop()
        if not self._config.is_tunnel(address):
            return address
        if not earlier and not self._config.is_trusted_proxy(address):
            self._note_unnamed_client(scope["path"], headers)
        return earlier[-1] if earlier and self._tunnel_names_clients else None

    def _note_unnamed_client(self, path: str, headers: Headers) -> None:
        """A tunnel that adds no header, such as `ssh -R`, also passes on a forged one.

        The first honest visitor shows it up, and no visitor can make another tunnel look like it.
        """
        public_url = str(self._config.public_url)
        by_host = public_url.endswith(f"//{headers.get('host', '').lower()}")
        by_page = headers.get("referer", "").startswith(f"{public_url}/")
        # A health check on this computer may use the public name too.
        is_visitor = path.startswith("/api/") and (by_host or by_page)
        if is_visitor and self._tunnel_names_clients:
            self._tunnel_names_clients = False
            log.warning(
                "The tunnel does not add X-Forwarded-For, so players' addresses are unknown, "
                "and the limits for an address now count for each connection."
            )


def may_be_from_outside(request: Request, config: Config) -> bool:
    """False only for a request that plainly comes straight from the operator's own network."""
    peer = request.scope[_PEER]
    address = read_address(peer)
    if address is None or address.is_global:
        return True
    if any(name.startswith(_FORWARDING_HEADERS) for name in request.headers):
        return True
    # A tunnel may leave no trace. Where proxies are named, it ends at those or on this computer.
    return config.public_url is not None and (
        not config.trusted_proxies or is_among(peer, LOOPBACK)
    )


def _values(headers: Headers, name: str) -> list[str]:
    values = ",".join(headers.getlist(name)).rsplit(",", MAX_PROXIES)[-MAX_PROXIES:]
    return [value.strip() for value in values if value.strip()]


def _without_port(address: str) -> str:
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address
