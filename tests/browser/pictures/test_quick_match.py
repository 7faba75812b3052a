"""The picture of the manual's page on quick match."""

from tests.support import duels

WIDE = {"viewport": {"width": 1280, "height": 700}}


async def test_the_home_page_during_a_search(embedded, open_tab, take):
    await duels.queue(await embedded.player("Chorder"), "expert")
    tab = await open_tab(f"{embedded.url}/quick/beginner", name="Sapper", screen=WIDE)
    await tab.sees("You are waiting at")
    await tab.page.get_by_role("link", name="Play solo while you wait").click()
    await tab.open_cell((4, 4))
    await tab.sees("You are waiting at")
    await take(tab, "waiting")
