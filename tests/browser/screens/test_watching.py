from playwright.async_api import expect

from tests.browser.screens.pages import visit
from tests.support.watched_races import Race

NAMES = ["Sapper", "Chorder", "Digger"]


async def test_a_race_for_a_spectator_and_for_one_who_is_out(embedded, open_tab, inspect):
    race = await Race.of(embedded, NAMES, level="intermediate", seed="manual", on_mine="out")
    await race.run(6, 4, 3, 2)
    await race.hit_a_mine(2)
    address = f"{embedded.url}/r/{race.players[0].room}"
    tab = await open_tab(f"{address}?watch")
    await tab.sees("to win")
    await inspect(tab, "watching")
    out = await open_tab(address, token=race.players[2].token)
    await out.sees("Watch on the whole page")
    await inspect(out, "watching-when-out")
    await race.run(30, 4, 4, 0)
    await tab.sees("See the full result")
    await inspect(tab, "watching-at-the-end")


async def test_a_large_field_and_open_boards(embedded, open_tab, inspect):
    players = await embedded.game("race", 12, level="intermediate", seed="manual")
    await Race(embedded, players, await embedded.board(players[0].room)).run(3, *[1, 2, 3] * 4)
    tab = await open_tab(f"{embedded.url}/r/{players[0].room}?watch")
    await tab.sees("Friend 11")
    await inspect(tab, "watching-a-crowd")
    players = await embedded.game("race", 7, open_boards=True)
    await visit(tab, f"/r/{players[0].room}?watch")
    await expect(tab.page.locator(".live-pane")).to_have_count(6)
    await inspect(tab, "watching-open-boards")
