from tests.browser.screens.pages import covers, visit
from tests.support.club_events import busy_club, club_of, events_page


@covers("club-events")
async def test_a_clubs_events(embedded, open_tab, inspect):
    club = await busy_club(embedded)
    schedule = (await events_page(club))["schedules"][0]
    tab = await open_tab(f"{embedded.url}/clubs/{club.id}/events", token=club.owner.token)
    await inspect(tab, "club-events")
    for name, path in {
        "change-schedule": f"/tournaments/new?club={club.id}&schedule={schedule['id']}",
        "club-tournament": f"/t/{schedule['next']['id']}",
        "new-schedule": f"/tournaments/new?club={club.id}&repeat=weekly",
        "tournaments-of-clubs": "/tournaments",
    }.items():
        await visit(tab, path)
        await inspect(tab, name)


async def test_a_club_without_events(embedded, open_tab, inspect):
    club = await club_of(embedded)
    tab = await open_tab(f"{embedded.url}/clubs/{club.id}/events", token=club.owner.token)
    await inspect(tab, "club-events-empty")
