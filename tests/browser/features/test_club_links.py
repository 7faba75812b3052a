"""A club's pages from a link in a chat, left open, or on a small phone."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.tab import PHONE
from tests.support import sealed
from tests.support.accounts import PASSWORD
from tests.support.clubs import new_club
from tests.support.leagues import next_month, play

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}
LINES = """element => {
  const words = new Range();
  words.selectNodeContents(element);
  return new Set([...words.getClientRects()].map(({ top }) => top)).size;
}"""
GAPS = """cells => cells.map((cell) => {
  const words = new Range();
  words.selectNodeContents(cell);
  return words.getBoundingClientRect();
}).flatMap((box, index, all) => (index ? [box.left - all[index - 1].right] : []))"""


@pytest.mark.parametrize("kind", ["club", "race"])
async def test_a_member_in_another_browser_logs_in_and_lands_on_the_link(embedded, open_tab, kind):
    club = await new_club(embedded, owner="Ada")
    paths = {
        "club": f"{club.path}/league?month=2020-01",
        "race": f"s/{await sealed.make_race(club.owner, club)}",
    }
    address = f"{embedded.url}/{paths[kind]}"
    tab = await open_tab(address, screen=PHONE, failures=True)
    await tab.sees("To join, ask a member")
    await tab.page.get_by_role("main").get_by_role("link", name="Log in").click()
    await tab.page.get_by_role("textbox").first.fill("Ada")
    await tab.page.get_by_label("Password", exact=True).fill(PASSWORD)
    await tab.page.keyboard.press("Enter")
    await expect(tab.page).to_have_url(address)
    await expect(tab.page.get_by_role("main")).to_contain_text(club.name)


async def test_an_open_page_of_events_shows_who_won_a_race(embedded, open_tab):
    winner = await embedded.player("Ben")
    club = await new_club(embedded, winner)
    race = await sealed.make_race(winner, club, minutes=10)
    await sealed.play_through(winner, race)
    # Moved beforehand, so that no socket notices a jump and has the page fetched again.
    embedded.clock.advance(8 * 60_000)
    tab = await open_tab(f"{embedded.url}/{club.path}/events", token=club.owner.token, clock=True)
    await tab.sees("Closes in")
    await tab.page.wait_for_load_state("networkidle")
    embedded.clock.correct_date(60_000)
    await tab.page.clock.run_for(31_000)
    await tab.sees(re.compile("Won by .?Ben"))


async def test_names_and_headings_can_be_read_on_a_small_phone(embedded, open_tab):
    next_month(embedded)
    guest = await embedded.guest("Annabel")
    club = await new_club(embedded, guest)
    await play(guest, 700, "intermediate")
    race = await sealed.make_race(guest, club)
    await guest.connect()
    await sealed.play_through(guest, race)

    tab = await open_tab(f"{embedded.url}/{club.path}", token=club.owner.token, screen=SMALL_PHONE)
    await tab.sees("1 member has not played yet")
    gaps = [
        await tab.page.locator(f".club-results {cell}.time").evaluate_all(GAPS)
        for cell in ("th", "td")
    ]
    await tab.page.goto(f"{embedded.url}/s/{race}")
    lines = await tab.page.locator(".sealed-results td .name").evaluate(LINES)
    assert (min(gaps[0] + gaps[1]) >= 4, lines) == (True, 1)
