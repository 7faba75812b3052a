from playwright.async_api import expect

from tests.browser.screens.pages import covers, visit
from tests.support import challenges
from tests.support.files import RAWVF


@covers("learn")
async def test_lessons(embedded, open_tab, inspect):
    tab = await open_tab(f"{embedded.url}/learn")
    await inspect(tab, "learn")
    await visit(tab, "/learn/numbers")
    await inspect(tab, "tutorial")
    await visit(tab, "/learn/1-2-1")
    await inspect(tab, "drill")


@covers("practice", "import")
async def test_practice_and_imports(embedded, open_tab, inspect):
    player, _ = await challenges.cleared_solo(embedded)
    address = f"{embedded.url}/practice/{player.game}?seat=0&commands=1"
    tab = await open_tab(address, token=player.token, failures=True)
    await tab.board.wait_until_unlocked()
    await tab.press("Hint")
    await tab.press("Why?")
    await inspect(tab, "practice-with-a-hint")
    await visit(tab, "/import")
    files = {"game.rawvf": RAWVF, "notes.txt": "Not a game"}
    await tab.page.locator("[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )
    await expect(tab.button("Delete game.rawvf")).to_be_visible()
    await inspect(tab, "import")
