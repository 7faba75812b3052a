"""Plays the scene that the manual shows of a stream between two games."""

from playwright.async_api import expect

from tests.support import tournaments
from tests.support.broadcasts import Comeback

SMALL_STREAM = {"viewport": {"width": 1120, "height": 630}}


async def test_a_stream_between_two_games_of_a_final(embedded, open_tab, take):
    rules = {"format": "knockout", "best_of": 3, "settings": {"level": "intermediate"}}
    event, players = await tournaments.started(
        embedded, "Sapper", "Chorder", title="Winter Cup", **rules
    )
    await event.begin(*players)
    await Comeback(embedded, await embedded.board(players[0].room), *players).play()
    await event.counted(*players)
    tab = await open_tab(f"{embedded.url}/tv/t/{event.id}?stream&dark", screen=SMALL_STREAM)
    await expect(tab.page.get_by_text("clears the board")).to_be_visible()
    await take(tab, "broadcast")
