"""The pictures of docs/play/leagues.md."""

from tests.browser.screens.pages import visit
from tests.support.leagues import seasoned_club
from tests.support.people import say
from tests.support.sealed import make_race

TALL = {"viewport": {"width": 1100, "height": 900}}


async def test_a_clubs_day_and_its_league(embedded, open_tab, take):
    club, (chorder, *_) = await seasoned_club(embedded)
    await make_race(chorder, club)
    await say(await chorder.connect(), f"club:{club.id}", "Beat that on Expert.")
    tab = await open_tab(f"{embedded.url}/{club.path}", token=club.owner.token, screen=TALL)
    await tab.sees("Beat that on Expert.")
    await take(tab, "club-today")
    await visit(tab, f"/{club.path}/league")
    await tab.sees("Day by day")
    await take(tab, "league")
