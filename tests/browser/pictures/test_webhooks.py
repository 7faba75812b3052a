"""Plays the scene that the manual's page on a club's posts shows."""

from tests.browser.pictures.conftest import LAPTOP
from tests.support.chat_service import StandIn
from tests.support.webhooks import club_with_posts


async def test_a_clubs_posts(embedded, open_tab, take):
    async with StandIn() as stand_in:
        club = await club_with_posts(embedded, stand_in)
    url = f"{embedded.url}/clubs/{club.id}/posts"
    tab = await open_tab(url, token=club.owner.token, screen=LAPTOP)
    await tab.sees("Last posts")
    await take(tab, "club-posts")
