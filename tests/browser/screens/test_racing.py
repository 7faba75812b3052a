from playwright.async_api import expect

from tests.browser.features.test_moments import HOLD_MOMENTS
from tests.browser.game.test_pace import pull_away
from tests.browser.tab import race_a_script


async def test_a_rivals_pace_and_the_moment_of_a_win(embedded, open_tab, inspect):
    settings = {"grace_s": 0}
    tab, [_, rival], mines = await race_a_script(embedded, open_tab, rivals=2, settings=settings)
    await pull_away(rival, mines, 3)
    await expect(tab.page.locator(".pace")).to_be_visible()
    await inspect(tab, "pace")
    await tab.page.evaluate(HOLD_MOMENTS)
    await tab.clear(await embedded.board(rival.room))
    await tab.sees("Victory")
    await inspect(tab, "moment-of-a-win")
