"""`--public-url` alone, behind each kind of tunnel. Visitors come from 127.0.0.2 and up."""

import asyncio
from contextlib import AsyncExitStack, suppress

import httpx
import pytest
from starlette.requests import Request

from minearena.common.errors import RefusalError
from minearena.features.accounts.login_throttle import FROM_EVERYWHERE, FROM_ONE_ADDRESS
from minearena.node.config import Config
from minearena.store.database import read_database_url
from minearena.web import forwarding
from minearena.web.limits import Limits
from tests.operating.nginx import Nginx
from tests.support.accounts import PASSWORD, register
from tests.support.fixtures import installed
from tests.support.servers import LoopServer, ServerProcess

PUBLIC_HOST = "mines.example.org"
PUBLIC_URL = f"http://{PUBLIC_HOST}"
STRANGER, OWNER = "127.0.0.2", "127.0.0.3"
COMPOSE = {"public_url": PUBLIC_URL, "trusted_proxies": ("172.28.83.10",)}
MANY = FROM_EVERYWHERE.burst + 5


@pytest.fixture
async def tunnelled(sqlite_url, workers, no_tracebacks):
    async with LoopServer(sqlite_url, workers, public_url=PUBLIC_URL) as server:
        server.owner = await register(server)
        yield server


@pytest.fixture
def proxy(tunnelled):
    """It appends to X-Forwarded-For, as Cloudflare and ngrok do."""
    with installed(lambda: Nginx([tunnelled.config.port])) as nginx:
        yield nginx.url


@pytest.fixture
async def pipe(tunnelled):
    """It passes bytes on unread, as `ssh -R` does."""

    async def copy(reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                writer.write(chunk)
        writer.close()

    async def join(reader, writer):
        from_arena, to_arena = await asyncio.open_connection("127.0.0.1", tunnelled.config.port)
        await asyncio.gather(copy(reader, to_arena), copy(from_arena, writer))

    listener = await asyncio.start_server(join, "127.0.0.1", 0)
    yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    listener.close()


@pytest.fixture
async def visitor():
    async with AsyncExitStack() as clients:

        def arrive(url, address="127.0.0.1", host=PUBLIC_HOST):
            transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
            headers = {"Host": host} if host else {}
            client = httpx.AsyncClient(
                base_url=url, headers=headers, transport=transport, timeout=20
            )
            clients.push_async_callback(client.aclose)
            return client

        yield arrive


async def log_in(client, password=PASSWORD, headers=None, name="Racer"):
    body = {"name": name, "password": password}
    return (await client.post("/api/v1/login", json=body, headers=headers)).status_code


async def guesses_heard(client, forged="{}", headers=None):
    """How many wrong passwords are checked, when each claims another address."""
    claims = [{"X-Forwarded-For": forged.format(f"198.51.100.{n}")} for n in range(MANY)]
    return [await log_in(client, "wrong", claim | (headers or {})) for claim in claims].count(401)


@pytest.mark.parametrize("forged", ["{}", "{}, 127.0.0.1", f"{{}}, {OWNER}", "{}, nonsense,"])
async def test_through_nginx_a_stranger_cannot_forge_an_address_or_lock_the_owner_out(
    proxy, visitor, forged
):
    assert await guesses_heard(visitor(proxy, STRANGER), forged) == FROM_ONE_ADDRESS.burst
    assert await log_in(visitor(proxy, STRANGER)) == 429
    assert await log_in(visitor(proxy, OWNER)) == 200


@pytest.mark.parametrize(
    "form",
    [
        # Tailscale Funnel replaces the header, and some proxies add a line or a port.
        ["{}"],
        ["192.0.2.9", "{}"],
        ["192.0.2.9,{}:50123"],
        ["[::ffff:{}]:50123"],
    ],
)
async def test_each_form_of_the_header_names_the_player(tunnelled, visitor, form):
    tunnel = visitor(tunnelled.url)

    def coming_from(address):
        return [("X-Forwarded-For", line.format(address)) for line in form]

    for _ in range(FROM_ONE_ADDRESS.burst):
        await log_in(tunnel, "wrong", coming_from("203.0.113.1"))
    assert await log_in(tunnel, headers={"X-Forwarded-For": "203.0.113.1"}) == 429
    assert await log_in(tunnel, headers=coming_from("203.0.113.2")) == 200


@pytest.mark.parametrize("tunnel", ["proxy", "pipe"])
async def test_one_visitor_does_not_use_up_the_arenas_limits(
    tunnelled, proxy, pipe, visitor, tunnel
):
    url = {"proxy": proxy, "pipe": pipe}[tunnel]
    stranger = visitor(url, STRANGER)
    # The clock stands still for this limit, so that no allowance comes back.
    limit = tunnelled.services[Limits]._guests
    spend = limit.spend

    def spend_all(key, _now_ms):
        spend(key, 0)
        with suppress(RefusalError):
            while True:
                spend(key, 0)

    limit.spend = spend_all
    assert [(await stranger.post("/api/v1/guests")).status_code for _ in range(2)] == [200, 429]
    assert (await visitor(url, OWNER).post("/api/v1/guests")).status_code == 200


async def test_through_a_pipe_a_stranger_does_not_lock_the_owner_out(pipe, visitor):
    stranger = visitor(pipe, STRANGER)
    heard = [await log_in(stranger, "wrong") for _ in range(MANY)].count(401)
    assert heard == FROM_ONE_ADDRESS.burst
    assert await log_in(visitor(pipe, OWNER)) == 200


@pytest.mark.parametrize(
    ("host", "headers"), [(PUBLIC_HOST, {}), (None, {"Referer": f"{PUBLIC_URL}/daily"})]
)
async def test_a_pipe_that_has_carried_one_visitor_is_not_believed(
    pipe, visitor, caplog, host, headers
):
    """The second case is a proxy that changes Host and adds nothing, as nginx does by default."""
    await visitor(pipe, OWNER, host).get("/api/v1/me", headers=headers)
    assert await guesses_heard(visitor(pipe, STRANGER)) == FROM_ONE_ADDRESS.burst
    assert await log_in(visitor(pipe, OWNER)) == 200
    assert caplog.text.count("does not add X-Forwarded-For") == 1


async def test_the_operators_own_visit_does_not_discredit_a_proxy(tunnelled, proxy, visitor):
    await tunnelled.http.get("/api/v1/me", headers={"Referer": f"{tunnelled.url}/"})
    await visitor(tunnelled.url).get("/readyz")
    await guesses_heard(visitor(proxy, STRANGER))
    assert await log_in(visitor(proxy, OWNER)) == 200


async def test_a_stranger_on_many_connections_leaves_the_owner_two_ways_in(
    tunnelled, pipe, visitor
):
    async def guess_from_everywhere(path, **body):
        body |= {"name": "Racer", "password": "not the one"}
        for _ in range(MANY):
            await visitor(pipe, STRANGER).post(f"/api/v1/{path}", json=body)

    own_browser, others_browser = visitor(pipe, OWNER), visitor(pipe, STRANGER)
    # As a browser that logged in under the release before.
    own_browser.cookies.set("minearena_token", tunnelled.owner.token)
    assert (await own_browser.post("/api/v1/logout")).is_success
    await others_browser.post("/api/v1/accounts", json={"name": "Other", "password": PASSWORD})
    await guess_from_everywhere("login")
    assert await log_in(others_browser) == 429
    assert [await log_in(own_browser) for _ in range(2)] == [200, 200]
    heard = [await log_in(own_browser, "wrong") for _ in range(MANY)].count(401)
    assert heard == FROM_ONE_ADDRESS.burst

    await guess_from_everywhere("recover", code="0" * 16)
    recovery = {"name": "Racer", "code": tunnelled.owner.codes[0], "password": PASSWORD}
    assert (await visitor(pipe, OWNER).post("/api/v1/recover", json=recovery)).is_success


@pytest.mark.parametrize("host", [PUBLIC_HOST, "127.0.0.1", "localhost:8000"])
async def test_a_pipe_does_not_carry_the_metrics(pipe, visitor, host):
    answer = await visitor(pipe, STRANGER, host).get("/metrics")
    assert answer.status_code == 403
    assert "--metrics-token" in answer.json()["error"]["message"]


@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "X-Real-IP", "Via"]
)
async def test_no_forwarded_request_gets_the_metrics(embedded, header):
    assert (await embedded.http.get("/metrics")).status_code == 200
    assert (await embedded.http.get("/metrics", headers={header: "127.0.0.1"})).status_code == 403


async def test_a_token_opens_the_metrics_behind_a_tunnel(sqlite_url):
    flags = ["--public-url", PUBLIC_URL, "--metrics-token", "sesame"]
    async with ServerProcess(sqlite_url, flags=flags) as server:
        for token, status in [(b"sesame", 200), (b"sesam", 403), (b"s\xe9same", 403), (b"-", 403)]:
            answer = await server.http.get(
                "/metrics", headers={"Authorization": b"Bearer " + token}
            )
            assert answer.status_code == status


@pytest.mark.parametrize(
    ("peer", "options", "outside"),
    [
        # Prometheus under Compose: in a container, and on the host.
        ("172.28.83.130", COMPOSE, False),
        ("172.28.83.1", COMPOSE, False),
        ("127.0.0.1", {"trusted_proxies": ("127.0.0.1",)}, False),
        ("::ffff:192.168.1.5", {}, False),
        ("::ffff:127.0.0.1", COMPOSE, True),
        # A router's forwarded port, or a tunnel into a lone container.
        ("172.17.0.1", {"public_url": PUBLIC_URL}, True),
        ("1.2.3.4", {}, True),
    ],
)
def test_who_may_scrape_without_a_token(peer, options, outside):
    request = Request({"type": "http", "headers": [], forwarding._PEER: peer})
    config = Config(read_database_url("sqlite:///unused"), **options)
    assert forwarding.may_be_from_outside(request, config) is outside
