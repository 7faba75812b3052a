"""Who waits for a duel, the search on other pages, and the bots to race."""

from tests.browser.screens.pages import covers
from tests.support import duels


@covers("bots")
async def test_the_bots_to_race(embedded, open_tab, inspect):
    await inspect(await open_tab(f"{embedded.url}/bots"), "bots")


@covers("home")
async def test_those_who_wait(embedded, open_tab, inspect):
    await duels.queue(await embedded.player("Rival"), "intermediate")
    keen = await embedded.player("A rival of long name")
    await keen.send("queue", level="expert", also=["evil", "classic"])
    tab = await open_tab(f"{embedded.url}/quick/beginner", name="Racer")
    await tab.sees("You are waiting at")
    await tab.page.get_by_role("link", name="Play solo while you wait").click()
    await tab.sees("How to play")
    await tab.sees("You are waiting at")
    await inspect(tab, "home-while-waiting")
