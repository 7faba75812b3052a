"""Plays the scene that the manual's page on clubs shows."""

from dataclasses import replace

from tests.browser.pictures.conftest import LAPTOP
from tests.support.accounts import register
from tests.support.clubs import give_role, new_club


async def test_a_clubs_members(embedded, open_tab, take):
    admin = await register(embedded, "Flagless")
    others = [await embedded.guest(name) for name in ("Chorder", "Digger", "Racer", "Sweeper")]
    club = await new_club(embedded, admin, *others, owner="Sapper", name="Friday Sweepers")
    await give_role(club, admin, "admin")
    embedded.config = replace(embedded.config, public_url="https://mines.example")
    await embedded.restart()
    for online in others[:2]:
        await online.connect()
    members = f"{embedded.url}/{club.path}/members"
    tab = await open_tab(members, token=club.owner.token, screen=LAPTOP)
    await tab.sees("Online")
    await take(tab, "club-members")
