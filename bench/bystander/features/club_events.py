"""A club's events and schedules, in a club that has as many as it may."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import NamedTuple

from bench.bystander.load import Run
from bench.bystander.request_loads import API, FULL_PAGE, Ask, load
from minearena.features.accounts.tokens import Login
from minearena.features.tournaments.recurring import MAX_PER_CLUB
from minearena.features.tournaments.service import MAX_LIVE_PER_CLUB
from minearena.features.tournaments.weekly import WEEKDAYS

DAILY = {"title": "t" * 60, "weekdays": WEEKDAYS, "time": "17:00"}
LARGEST = DAILY | {"settings": {"width": 30, "height": 30, "mines": 150}}
CLUBS = 10
SCHEDULES = f"{API}/clubs/{{id}}/schedules"

# Each load has owners of its own, whose allowances are whole.
_owners = iter(range(500, 600))


class _Club(NamedTuple):
    id: str
    owner: Login
    invite: str
    schedules: list[str]


async def _new_club(run: Run, schedules: int) -> _Club:
    owner = run.world.veterans[next(_owners)]
    made = await run.call("POST", f"{API}/clubs", owner, {"name": "Regulars"})
    path = SCHEDULES.format(id=made["club"]["id"])
    firsts = [await run.call("POST", path, owner, DAILY) for _ in range(schedules)]
    ids = [first["tournament"]["schedule"] for first in firsts]
    return _Club(made["club"]["id"], owner, made["invite"], ids)


@load(f"GET {API}/clubs/{{id}}/events")
async def _pages(run: Run) -> Iterable[Ask]:
    club = await _new_club(run, MAX_PER_CLUB)
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    single = {"title": "t" * 60, "club": club.id, "starts_at": tomorrow}
    members = [run.world.veterans[next(_owners)] for _ in range(MAX_LIVE_PER_CLUB)]
    for member in members:
        await run.call("POST", f"{API}/clubs/join", member, {"invite": club.invite})
        await run.call("POST", f"{API}/tournaments", member, single)
    return cycle(Ask(member, [club.id], FULL_PAGE) for member in members)


@load(f"POST {SCHEDULES}")
async def _creations(run: Run) -> Iterable[Ask]:
    clubs = [await _new_club(run, 0) for _ in range(CLUBS)]
    return [Ask(club.owner, [club.id], body=LARGEST) for club in clubs] * MAX_PER_CLUB


@load(f"PUT {SCHEDULES}/{{schedule}}")
@load(f"DELETE {SCHEDULES}/{{schedule}}")
async def _changes(run: Run) -> Iterable[Ask]:
    clubs = [await _new_club(run, MAX_PER_CLUB) for _ in range(CLUBS)]
    return [
        Ask(club.owner, [club.id, schedule], body=LARGEST)
        for club in clubs
        for schedule in club.schedules
    ]
