"""The limit on requests, applied before any route."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from minearena.errors import RefusalError
from minearena.web.json_api import error_response
from minearena.web.limits import Limits


class LimitRequests:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        # Pages and files come from memory, and health checks must always get through.
        if scope["path"].startswith(("/api/", "/ws/")):
            try:
                self._limits.charge_request(HTTPConnection(scope))
            except RefusalError as refusal:
                answer = error_response(refusal.code, refusal.message)
        await answer(scope, receive, send)
