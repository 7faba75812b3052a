"""Plays the scene that the manual shows of a club's events."""

from tests.support.club_events import busy_club

IN_BERLIN = {
    "viewport": {"width": 1100, "height": 780},
    "timezone_id": "Europe/Berlin",
    "locale": "en-GB",
}


async def test_a_clubs_events(embedded, open_tab, take):
    club = await busy_club(embedded)
    address = f"{embedded.url}/clubs/{club.id}/events"
    tab = await open_tab(address, token=club.owner.token, screen=IN_BERLIN)
    await tab.sees("Opening cup")
    await take(tab, "club-events")
