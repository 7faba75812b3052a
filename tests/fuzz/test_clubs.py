"""The routes that a guest's fuzzing cannot get into: those of a club, as its owner sends them."""

from urllib.parse import quote

from minearena.app import OPERATIONS
from tests.fuzz.inputs import AWKWARD, as_json, fields_of, plausible
from tests.support import club_events, clubs, dailies, sealed
from tests.support.moderation import moderator

FEATURES = ("clubs", "leagues", "sealed", "recaps", "tournaments", "webhooks", "hosting")
GOOD_FIELDS = {"weekdays": ["friday"], "time": "17:00", "title": "Friday night", "role": "admin"}
VALUES = [*AWKWARD, "../UTC", "9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00+23:59", "2026-13"]
# Every limit on a rate has lapsed after this.
PAUSE_MS = 60_000


async def test_any_value_in_any_part_of_a_clubs_routes_is_answered(deployed, no_tracebacks):
    """On PostgreSQL, which turns down more values than SQLite does."""
    dailies.next_noon(deployed)
    owner, member = await (await moderator(deployed)).connect(), await deployed.player("Member")
    club = await clubs.make_club(owner, member)
    race = await sealed.make_race(owner, club, minutes=7 * 24 * 60)
    await sealed.play_through(owner, race)
    await dailies.play_through(owner)
    schedule, _ = await club_events.add_schedule(club)
    known = {
        "player": member.id,
        "schedule": schedule.rpartition("/")[2],
        "date": "today",
        "invite": club.invite,
    }
    ids = {"/clubs/": club.id, "/sealed/": race, "/daily/": "beginner"}
    reached = set()

    async def ask(route, path, query="", body=b""):
        address = route.path_format.format(**path) + query
        answer = await deployed.http.request(
            route.method, address, headers=owner.headers, content=body
        )
        assert answer.status_code < 500, (route.method, address, body)
        if answer.status_code == 429:
            deployed.clock.advance(PAUSE_MS)
        if answer.is_success:
            reached.add(f"{route.method} {route.path.removeprefix('/api/v1')}")

    # Those that take something away come last.
    for route in sorted(OPERATIONS, key=lambda route: route.method == "DELETE"):
        if route.tag not in FEATURES or "/tournaments/" in route.path:
            continue
        its_id = next((value for part, value in ids.items() if part in route.path), "none")
        path = known | {"id": its_id}
        fields = (
            [each.encode_name for each in fields_of(route.needs.body)] if route.needs.body else []
        )
        good = plausible(route.needs.body, GOOD_FIELDS) if fields else {}
        for value in VALUES:
            escaped = quote(str(value), safe="", errors="surrogatepass")
            for name in route.param_convertors:
                await ask(route, path | {name: escaped}, body=as_json(good))
            for name in route.needs.query.__struct_fields__ if route.needs.query else ():
                await ask(route, path, f"?{name}={escaped}")
            for name in fields:
                is_list = name in ("weekdays", "boards")
                await ask(route, path, body=as_json(good | {name: [value] if is_list else value}))
    # Without these the requests have stopped at the door.
    assert reached >= {
        "PATCH /clubs/{id}",
        "GET /clubs/{id}/league",
        "PUT /clubs/{id}/schedules/{schedule}",
        "GET /recaps/sealed/{id}",
        "POST /host/invitations",
    }
