"""What one player, and one address, may ask of this node. docs/host/limits.md has the table.

An address may be a whole school, so its limits leave room for a class of 100 all playing hard.
"""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from minearena.common import metrics
from minearena.common.clock import Clock
from minearena.common.errors import RefusalError
from minearena.common.rates import RateLimit
from minearena.common.text import Text, gettext
from minearena.engine.protocol import incoming
from minearena.web.connections.idle import IdleConnections
from minearena.web.scheduler import InputScheduler

SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 500

_MAKES_A_ROOM = (
    incoming.Create,
    incoming.Daily,
    incoming.Challenge,
    incoming.Sealed,
    incoming.Practice,
    incoming.Queue,
)
_MAKES_A_BOARD = (incoming.Restart, incoming.ChangeSettings, incoming.HintRequest, incoming.Ready)


def address_of(request: HTTPConnection) -> str:
    return address_key(request.client.host if request.client else "")


def address_key(host: str) -> str:
    """The key for limits. One IPv6 customer has a whole /64 to pick addresses from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class _Allowance:
    def __init__(self, whose: Text, sockets: int, scale: int) -> None:
        self._whose = whose
        self._most_sockets = sockets
        self._sockets: Counter[str] = Counter()
        self._rooms = RateLimit(
            gettext("new rooms for {whose}", whose=whose), 20 * scale, burst=40 * scale
        )
        self._boards = RateLimit(
            gettext("new boards for {whose}", whose=whose), 180 * scale, burst=90 * scale
        )
        self._joins = RateLimit(
            gettext("joining rooms for {whose}", whose=whose), 120 * scale, burst=60 * scale
        )

    @contextmanager
    def socket(self, key: str) -> Iterator[None]:
        if self._sockets[key] >= self._most_sockets:
            metrics.LIMITED.labels(f"sockets for {self._whose}").inc()
            message = gettext(
                "The limit on sockets for {whose} is {most}.",
                whose=self._whose,
                most=self._most_sockets,
            )
            raise RefusalError("too_many_sockets", message)
        self._sockets[key] += 1
        try:
            yield
        finally:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]

    def charge(self, key: str, request: incoming.Message, now_ms: int) -> None:
        if isinstance(request, _MAKES_A_ROOM):
            self._rooms.spend(key, now_ms)
        elif isinstance(request, _MAKES_A_BOARD):
            self._boards.spend(key, now_ms)
        elif isinstance(request, incoming.Join | incoming.AddBot):
            self._joins.spend(key, now_ms)


class Limits:
    def __init__(self, clock: Clock, *, by_address: bool) -> None:
        self._clock = clock
        self._by_address = by_address
        self._player = _Allowance(gettext("a player"), SOCKETS_PER_PLAYER, scale=1)
        self._address = _Allowance(gettext("an address"), SOCKETS_PER_ADDRESS, scale=30)
        self._guests = RateLimit(gettext("new guests for an address"), per_minute=60, burst=300)
        self._requests = RateLimit(
            gettext("API requests for an address"), per_minute=12_000, burst=3000
        )
        self.idle = IdleConnections()
        self.scheduler = InputScheduler()

    @contextmanager
    def socket(self, player: str, address: str) -> Iterator[None]:
        with self._player.socket(player):
            if self._by_address:
                with self._address.socket(address):
                    yield
            else:
                yield

    def charge_message(self, player: str, address: str, request: incoming.Message) -> None:
        now_ms = self._clock.now()
        self._player.charge(player, request, now_ms)
        if self._by_address:
            self._address.charge(address, request, now_ms)

    def charge_guest(self, request: HTTPConnection) -> None:
        if self._by_address:
            self._guests.spend(address_of(request), self._clock.now())

    def charge_request(self, request: HTTPConnection) -> None:
        if self._by_address:
            self._requests.spend(address_of(request), self._clock.now())
