"""Whose request it is: for the limits on an address, and for a fair share of the workers."""

from typing import Annotated

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from minearena.common.callers import Caller, working_for
from minearena.node.config import Config
from minearena.web.limits import address_of
from minearena.web.routing import From


def _limited_address(request: HTTPConnection, config: Config) -> str | None:
    return address_of(request) if config.address_limits else None


# None where addresses have no limits.
LimitedAddress = Annotated[str | None, From(_limited_address)]


class NameCaller:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        # The login is not looked up: a false one only divides its own address's share.
        login = (request.headers.get("authorization"), request.headers.get("cookie"))
        with working_for(Caller(address_of(request), str(hash(login)))):
            await self._app(scope, receive, send)
