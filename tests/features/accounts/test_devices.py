"""An account's list of logins, and ending one of them."""

from datetime import datetime

import pytest
from sqlalchemy import delete

from minearena.engine.protocol.close_codes import CloseCode
from minearena.features.accounts.devices import STORE_EVERY_MS
from minearena.features.accounts.tables import devices
from minearena.features.accounts.user_agents import browser_in, system_in
from tests.support.accounts import (
    PASSWORD,
    api_token,
    call,
    log_in,
    player_in,
    refusal,
    register,
    whoami,
)
from tests.support.hosting import stored_devices
from tests.support.player import eventually
from tests.support.servers import LoopServer

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"


async def devices_of(player):
    return (await player.server.get("/api/v1/me/account", player))["devices"]


async def own_device(player):
    return next(each["id"] for each in await devices_of(player) if each["current"])


def log_out(server, caller, device):
    return call(server, f"me/devices/{device}", caller, method="DELETE")


@pytest.mark.parametrize(
    ("user_agent", "browser", "system"),
    [
        (FIREFOX, "Firefox", "Linux"),
        (f"{IPHONE} Version/17.5 Mobile/15E148 Safari/604.1", "Safari", "iPhone"),
        (f"{IPHONE} CriOS/126.0 Mobile/15E148 Safari/604.1", "Chrome", "iPhone"),
        (f"(Linux; Android 10; K) {WEBKIT} Chrome/126.0 Mobile Safari/537.36", "Chrome", "Android"),
        (f"(Windows NT 10.0) {WEBKIT} Chrome/126.0 Safari/537.36 Edg/126.0", "Edge", "Windows"),
        (f"(Macintosh) {WEBKIT} Chrome/126.0 Safari/537.36 OPR/112.0", "Opera", "macOS"),
        ("curl/8.5.0", None, None),
    ],
)
def test_a_browser_is_named_in_plain_words(user_agent, browser, system):
    assert (browser_in(user_agent), system_in(user_agent)) == (browser, system)


async def test_a_devices_browser_and_last_use_outlast_a_restart(server):
    account = await register(server)
    firefox = {"User-Agent": FIREFOX}
    login = await call(server, "login", headers=firefox, name="Racer", password=PASSWORD)
    laptop = player_in(server, login)
    server.clock.advance(3_600_000)
    used_ms = server.clock.now()
    await call(server, "me", laptop, method="GET", headers=firefox)

    async def is_stored():
        server.clock.advance(STORE_EVERY_MS)
        return any(row.used_ms >= used_ms for row in await stored_devices(server))

    await eventually(is_stored)
    await server.restart()
    other, own = await devices_of(account)
    assert (other["browser"], other["system"], other["current"]) == ("Firefox", "Linux", False)
    idle = datetime.fromisoformat(other["last_used_at"]) - datetime.fromisoformat(
        other["logged_in_at"]
    )
    assert 3600 <= idle.total_seconds() < 3660
    assert (own["browser"], own["current"]) == (None, True)


async def test_a_login_of_which_nothing_was_noted_is_listed_and_can_be_ended(server):
    old = await register(server)
    await server.stop()
    async with server.database.write() as connection:
        await connection.execute(delete(devices))
    await server.start()
    new = await log_in(server)
    _, unknown = await devices_of(new)
    assert (unknown["browser"], unknown["last_used_at"]) == (None, None)
    assert (await log_out(server, new, unknown["id"])).is_success
    assert await whoami(server, old) is None


async def test_one_device_is_logged_out_on_every_node_and_the_rest_stay(deployed, workers):
    account = await register(deployed)
    phone, tablet = await log_in(deployed), await log_in(deployed)
    url = deployed.database.url.render_as_string(hide_password=False)
    async with LoopServer(url, workers, redis_url=deployed.config.redis_url) as other_node:
        for device in (phone, tablet):
            await device.connect(other_node)
            await device.catch_up()
        assert (await log_out(deployed, account, await own_device(phone))).is_success
        assert await phone.close_code() == CloseCode.UNAUTHENTICATED
        await tablet.catch_up()
    assert len(await devices_of(account)) == 2


async def test_nobody_else_can_end_it_not_even_the_accounts_own_program(embedded):
    account, rival = await register(embedded), await register(embedded, "Rival")
    device = await own_device(account)
    assert refusal(await log_out(embedded, rival, device)) == (404, "no_such_device")
    program = await api_token(embedded, account)
    assert refusal(await log_out(embedded, program, device)) == (403, "forbidden")
    assert len(await devices_of(program)) == 1


async def test_reading_does_not_wait_for_a_write(embedded):
    account = await register(embedded)
    async with embedded.node.database.write():
        embedded.clock.advance(STORE_EVERY_MS)
        (device,) = await devices_of(account)
    assert device["last_used_at"] > device["logged_in_at"]


async def test_deleting_an_account_leaves_no_device_behind(server):
    account = await register(server)
    await eventually(lambda: stored_devices(server))
    await call(server, "me/delete", account, password=PASSWORD)
    server.clock.advance(STORE_EVERY_MS)
    await register(server, "Other")
    assert len(await eventually(lambda: stored_devices(server))) == 1
