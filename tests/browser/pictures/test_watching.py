"""Plays the scene that the manual shows of a watched race."""

from tests.browser.pictures.conftest import LAPTOP
from tests.support.watched_races import Race


async def test_a_watched_race(embedded, open_tab, take):
    race = await Race.of(embedded, ["Sapper", "Chorder"], level="expert", seed="manual", best_of=3)
    await race.run(20, 4, 3)
    await race.hit_a_mine(0)
    await race.run(10, 0, 4)
    await race.run(14, 4, 4)
    tab = await open_tab(f"{embedded.url}/r/{race.players[0].room}?watch", screen=LAPTOP)
    await tab.sees("took the lead")
    await take(tab, "watching")
