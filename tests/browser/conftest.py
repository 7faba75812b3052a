import re
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from minearena.web.identity import COOKIE
from tests.browser.tab import Tab

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 15_000
# What Chromium itself logs when a request fails.
NETWORK_FAILURE = re.compile("Failed to load resource|WebSocket connection to")

expect.set_options(timeout=PATIENCE_MS)


async def install_movable_clock(context):
    """Playwright's clock hides the list of loaded files, which the board driver needs."""
    await context.add_init_script("listLoaded = performance.getEntriesByType.bind(performance)")
    await context.clock.install()
    await context.add_init_script("performance.getEntriesByType = listLoaded")


@pytest.fixture
async def open_tab(browser):
    """Opens tabs, and fails the test if one logs an error or loads from another site.

    List it after the server, so that the tabs close first.
    """
    contexts = []
    problems = []

    async def open_at(
        url, *, name=None, token=None, beside=None, failures=False, screen=DESKTOP, clock=False
    ):
        """`name` makes a guest, and `token` is a known player's.

        `beside` is a tab of the same browser; `failures` lets requests fail.
        """
        site = urlsplit(url)
        if beside is None:
            contexts.append(await browser.new_context(**screen))
        context = beside.page.context if beside else contexts[-1]
        context.set_default_timeout(PATIENCE_MS)
        if name:
            # Only Chromium itself knows the name arena.test.
            guests = f"http://127.0.0.1:{site.port}/api/v1/guests"
            guest = await (await context.request.post(guests, data={"name": name})).json()
            token = guest["token"]
        if token:
            await context.add_cookies(
                [{"name": COOKIE, "value": token, "url": f"http://{site.netloc}"}]
            )

        def check_message(message):
            # A room may close, or remove its player, while its chat is being fetched.
            may_fail = failures or "/api/v1/chat/room:" in message.location["url"]
            if message.type == "error" and not (may_fail and NETWORK_FAILURE.match(message.text)):
                problems.append(message.text)

        def check_address(request):
            if urlsplit(request.url).netloc != site.netloc:
                problems.append(f"Loaded {request.url}")

        page = await context.new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", check_message)
        page.on("request", check_address)
        page.on("websocket", check_address)
        if clock:
            await install_movable_clock(context)
        await page.goto(url)
        return Tab(page)

    yield open_at
    for context in contexts:
        await context.close()
    assert problems == []
