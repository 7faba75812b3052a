from playwright.async_api import expect

from tests.browser.screens.pages import covers, visit
from tests.support import tournaments
from tests.support.broadcasts import LONG_BREAK_MS, Comeback, lengthen_breaks


@covers("broadcast")
async def test_a_broadcast_from_the_entries_to_the_podium(embedded, open_tab, inspect, monkeypatch):
    lengthen_breaks(monkeypatch)
    title = "The longest night of the winter season"
    event = await tournaments.create(embedded, title=title, format="knockout", best_of=3)
    winner, loser = await event.enter("Sapper of the North", "Chorder")
    tab = await open_tab(f"{embedded.url}/tv/t/{event.id}", failures=True)
    await tab.sees("2 players have entered")
    await inspect(tab, "broadcast-before")
    await tab.press("Stream this")
    await inspect(tab, "stream-this")
    await tab.page.keyboard.press("Escape")

    await event.do("start")
    await event.begin(winner, loser, wait_ms=0)
    race = Comeback(embedded, await embedded.board(winner.room), winner, loser)
    await race.first_half()
    await expect(tab.page.locator(".race-map")).to_be_visible()
    await inspect(tab, "broadcast-live")
    await race.second_half()
    await expect(tab.page.get_by_text("clears the board")).to_be_visible()
    await tab.press("Pause the replay")
    await inspect(tab, "broadcast-replay")

    await event.play(winner, loser, wait_ms=LONG_BREAK_MS)
    await event.reaches("finished")
    await visit(tab, f"/tv/player/{winner.id}")
    await tab.sees("No game to watch just now")
    await inspect(tab, "broadcast-off-air")
    await visit(tab, f"/tv/t/{event.id}")
    await expect(tab.page.get_by_role("list", name="Podium")).to_be_visible()
    await inspect(tab, "broadcast-podium")
    await visit(tab, "/tv/t/nothing")
    await tab.sees("There is no such tournament")
    await inspect(tab, "broadcast-missing")
