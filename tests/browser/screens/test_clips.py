from playwright.async_api import expect

from tests.browser.screens.pages import visit
from tests.support.clips import stored


async def test_the_share_dialog_the_embed_and_the_stage(embedded, open_tab, inspect):
    game, _ = await stored(embedded, "duel", "Sapper", "Chorder", level="intermediate")
    tab = await open_tab(f"{embedded.url}/g/{game}/replay?t=9000")
    await tab.sees("Result")
    await inspect(tab, "replay-with-share", ["narrow", "phone"])
    await tab.press("GIF or embed")
    await expect(tab.button("Save the GIF")).to_be_enabled()
    await inspect(tab, "share-dialog")
    await visit(tab, "/watch")
    await tab.sees("A good recent game")
    await inspect(tab, "watch-replay")
    await embedded.game(public=True, level="intermediate")
    await tab.sees("The best game right now")
    await inspect(tab, "watch-live")
    await tab.page.goto(f"{embedded.url}/embed/{game}")
    await inspect(tab, "embed")
