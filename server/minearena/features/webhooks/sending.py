"""One request to a webhook. Loading this file takes a while, so it is imported in a thread."""

import logging
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import version

import httpx

from minearena.common.clock import Clock
from minearena.common.timeouts import patient_timeout
from minearena.features.webhooks.addresses import Address
from minearena.features.webhooks.outcomes import Outcome, read_answer

# For the whole exchange, however the other side spreads it out.
TIME_LIMIT_S = 10
MAX_ANSWER_BYTES = 4096

_HEADERS = {
    "Content-Type": "application/json",
    "Accept-Encoding": "identity",
    "User-Agent": f"Minearena/{version('minearena')}",
}
_FAILURES = (httpx.TransportError, OSError)

# It would log an answer's headers, which may quote the address.
logging.getLogger("httpcore").setLevel(logging.WARNING)

_certificates = cache(httpx.create_ssl_context)


def prepare() -> None:
    """Does the slow things that the first request would otherwise do on the event loop."""
    _certificates()
    for module in ("httpcore", "httpcore._backends.anyio", "anyio._backends._asyncio"):
        with suppress(ImportError):
            import_module(module)


async def send(address: Address, body: bytes, clock: Clock) -> Outcome:
    request = httpx.Request("POST", address.url, headers=_HEADERS, content=body)
    response, answer = None, b""
    try:
        # Unlike a client, a bare transport logs no URL, follows no redirect and uses no proxy.
        async with (
            httpx.AsyncHTTPTransport(verify=_certificates()) as transport,
            patient_timeout(TIME_LIMIT_S),
        ):
            response = await transport.handle_async_request(request)
            if not response.is_success:
                answer = await _beginning_of(response)
    except _FAILURES as error:
        if response is None:
            return Outcome("timed_out" if isinstance(error, TimeoutError) else "unreachable")
    assert response is not None
    retry_after = response.headers.get("retry-after", "")
    return read_answer(response.status_code, retry_after, answer, clock.now())


async def _beginning_of(response: httpx.Response) -> bytes:
    """It is never unpacked, so a small answer cannot become a large one."""
    answer = b""
    chunks = response.aiter_raw()
    while len(answer) < MAX_ANSWER_BYTES and (chunk := await anext(chunks, b"")):
        answer += chunk
    return answer[:MAX_ANSWER_BYTES]
