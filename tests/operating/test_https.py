"""The one setting for a domain: Caddy, nginx and a node, as plain processes.

Compose's network is 127.0.1 here, except that Caddy can only connect from 127.0.0.1.
"""

import re

import httpx
import pytest
from playwright.async_api import expect

from minearena.features.accounts.login_throttle import FROM_ONE_ADDRESS
from tests.operating.caddy import DOMAIN, Caddy
from tests.operating.nginx import Nginx
from tests.operating.test_compose_settings import ROOT, settings_of_a_node
from tests.operating.test_start import ConfiguredByVariables
from tests.operating.test_tunnels import guesses_heard, log_in
from tests.support.accounts import register
from tests.support.fixtures import installed


@pytest.fixture
async def with_domain(sqlite_url):
    caddy = installed(Caddy)
    compose = (ROOT / "docker-compose.yml").read_text()
    caddys_address = "127.0.1" + re.search(r"(?s)  https:.*?ipv4_address: \S+}(\.\d+)", compose)[1]
    settings = settings_of_a_node(
        {"SUBNET": "127.0.1", "MINEARENA_DOMAIN": f"{DOMAIN}:{caddy.port}"}
    )
    proxies = settings["MINEARENA_TRUSTED_PROXIES"].replace(f"{caddys_address},", "127.0.0.1,")
    node = ConfiguredByVariables(sqlite_url)
    node.variables = settings | {
        "MINEARENA_DATABASE_URL": sqlite_url,
        "MINEARENA_REDIS_URL": "",
        "MINEARENA_TRUSTED_PROXIES": proxies,
    }
    async with node:
        with installed(lambda: Nginx([node.port], address="127.0.1.10")) as nginx:
            caddy.nginx_port = nginx.port
            with caddy:
                yield node, caddy


def visitor(caddy, address):
    transport = httpx.AsyncHTTPTransport(local_address=address, verify=caddy.trust())
    return httpx.AsyncClient(base_url=caddy.url, transport=transport)


async def test_everything_is_https_and_each_visitor_keeps_their_own_address(with_domain):
    node, caddy = with_domain
    await register(node)
    async with visitor(caddy, "127.0.0.2") as stranger, visitor(caddy, "127.0.0.3") as owner:
        plain = await owner.get(f"http://{DOMAIN}:{caddy.plain_port}/daily")
        assert re.fullmatch(rf"https://{DOMAIN}(:\d+)?/daily", plain.headers["location"])
        assert (await owner.get("/api/v1/server")).json()["invite_base"] == caddy.url
        assert (await owner.get("/metrics")).status_code == 404
        guest = await stranger.post("/api/v1/guests")
        assert "; Secure" in guest.headers["set-cookie"]
        assert "max-age" in guest.headers["strict-transport-security"]

        assert await guesses_heard(stranger) == FROM_ONE_ADDRESS.burst
        assert await log_in(stranger) == 429
        assert await log_in(owner) == 200


async def test_two_browsers_meet_by_the_link_and_start_a_race(with_domain, browser):
    _, caddy = with_domain
    # The other test verifies the certificate. Chromium cannot be given one authority to trust.
    async with (
        await browser.new_context(ignore_https_errors=True) as hosts,
        await browser.new_context(ignore_https_errors=True) as friends,
    ):
        host, friend = await hosts.new_page(), await friends.new_page()
        await host.goto(f"{caddy.url}/new/race")
        await host.wait_for_url(re.compile("/r/"))
        await friend.goto(host.url)
        for page in (host, friend):
            await page.get_by_role("button", name="Ready").click()
        for page in (host, friend):
            await expect(page.get_by_role("button", name="Resign")).to_be_visible()
