"""A club's tournaments, single and recurring."""

from datetime import datetime

from minearena.common.periods import DAY_MS
from tests.support import tournaments
from tests.support.clubs import make_club
from tests.support.people import step
from tests.support.sealed import make_race
from tests.support.tournaments import Event

FRIDAYS = {
    "title": "Friday night",
    "settings": {"level": "beginner"},
    "weekdays": ["friday"],
    "time": "17:00",
}


def unix_ms(moment):
    return int(datetime.fromisoformat(moment).timestamp() * 1000)


class ClubEvent(Event):
    """Its page is read as its organiser, since a stranger may get none."""

    async def page(self, viewer=None):
        return await super().page(viewer or self.organiser)


async def club_of(server, *members, **choices):
    return await make_club(await tournaments.account(server, "Owner"), *members, **choices)


async def create_for(club, organiser=None, **fields):
    server = club.owner.server
    event = await tournaments.create(server, organiser or club.owner, club=club.id, **fields)
    return ClubEvent(server, club.owner, event.id)


async def add_schedule(club, **fields):
    """Gives the schedule's path, and its first tournament."""
    made = await step(club.owner, "POST", f"{club.path}/schedules", **FRIDAYS | fields)
    first = made["tournament"]
    path = f"{club.path}/schedules/{first['schedule']}"
    return path, ClubEvent(club.owner.server, club.owner, first["id"])


async def events_page(club, viewer=None):
    return await step(viewer or club.owner, "GET", f"{club.path}/events")


async def busy_club(server):
    """With a past winner, two schedules, a cancelled day, a single tournament and a sealed race."""
    members = [await server.player(name) for name in ("Sapper", "Chorder")]
    club = await club_of(server, *members, name="Night Sweepers", zone="Europe/Berlin")
    past = await create_for(club, title="Opening cup", format="knockout")
    await add_schedule(club, title="Lunch break", weekdays=["mon", "wed"], time="12:30", minutes=15)
    _, cancelled = await add_schedule(club, format="rounds")
    await cancelled.do("cancel")
    single = await create_for(
        club, title="Open evening", starts_at=tournaments.at(server.clock.now() + 2 * DAY_MS)
    )
    for member in members:
        await past.do("join", member)
        await single.do("join", member)
    await past.do("start")
    await past.play(*members, wait_ms=0)
    await past.reaches("finished")
    await make_race(club.owner, club)
    return club


async def take_part(server, player, rival):
    """Leaves a schedule, and a club's tournament that `player` organises and both have entered."""
    club = await make_club(player, rival, name="Regulars")
    await add_schedule(club)
    event = await create_for(club)
    for entrant in (player, rival):
        await event.do("join", entrant)
