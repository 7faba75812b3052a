from tests.browser.screens.pages import covers, visit
from tests.support.club_events import create_for
from tests.support.clubs import new_club
from tests.support.leagues import seasoned_club, set_rules
from tests.support.sealed import make_race


@covers("club", "league")
async def test_a_club_with_a_past(embedded, open_tab, inspect):
    names = ("Chorder", "Flagless", "WWWWWWWWWWWWWWWWWWWW", "Corner", "Tiptoe")
    club, _ = await seasoned_club(embedded, names)
    await set_rules(club, handicap=True, dropped_days=2, boards=["beginner", "expert", "variant"])
    await create_for(club)
    await make_race(club.owner, club)
    tab = await open_tab(f"{embedded.url}/{club.path}", token=club.owner.token)
    await tab.sees("Watch the race")
    await inspect(tab, "club")
    await visit(tab, f"/{club.path}/league")
    await tab.sees("Day by day")
    await inspect(tab, "league")
    await tab.press("Change the rules")
    await inspect(tab, "league-rules")
    await tab.page.goto(embedded.url)
    await tab.sees("in the league, with")
    await inspect(tab, "home-with-a-club", ["desktop", "phone"])


@covers("club", "league")
async def test_a_new_club(embedded, open_tab, inspect):
    club = await new_club(embedded)
    tab = await open_tab(f"{embedded.url}/{club.path}", token=club.owner.token)
    await tab.sees("Bring your friends")
    await inspect(tab, "club-new")
    await visit(tab, f"/{club.path}/league")
    await tab.sees("The first member to clear")
    await inspect(tab, "league-empty")
