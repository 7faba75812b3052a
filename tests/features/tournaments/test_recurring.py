"""A club's recurring tournaments, on a running server with a moved clock."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select

from minearena.common.periods import DAY_MS
from minearena.features.tournaments import club_events, recurring
from minearena.features.tournaments.tables import tournaments
from tests.support.accounts import call, refusal, tables_holding
from tests.support.club_events import (
    FRIDAYS,
    ClubEvent,
    add_schedule,
    club_of,
    create_for,
    events_page,
    unix_ms,
)
from tests.support.clubs import give_role
from tests.support.people import follow, step
from tests.support.player import eventually
from tests.support.servers import LoopServer
from tests.support.tournaments import account, at

WEEK_MS = 7 * DAY_MS
EVERY_DAY = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


async def next_of(club):
    (schedule,) = (await events_page(club))["schedules"]
    return schedule["next"]


async def after(club, tournament_id):
    async def is_made():
        coming = await next_of(club)
        return coming if coming["id"] != tournament_id else None

    return await eventually(is_made)


async def stored(club):
    """The states of its tournaments, oldest first."""
    query = select(tournaments.c.state).filter_by(club_id=club.id).order_by(tournaments.c.starts_ms)
    async with club.owner.server.database.read() as connection:
        return list(await connection.scalars(query))


def on_the_wall(tournament, zone):
    return f"{datetime.fromisoformat(tournament['starts_at']).astimezone(ZoneInfo(zone)):%a %H:%M}"


def go_to_a_monday(server):
    """Six days before Europe's clocks go forward."""
    server.clock.advance_to(unix_ms("2041-03-25T12:00Z"))


async def test_it_is_played_and_recurs_across_a_change_of_the_clocks(server):
    go_to_a_monday(server)
    ann, ben = await server.guest("Ann"), await server.guest("Ben")
    club = await club_of(server, ann, ben, zone="Europe/Berlin")
    _, first = await add_schedule(club, format="knockout")
    assert (await next_of(club))["starts_at"] == "2041-03-29T16:00:00Z"
    for member in (ann, ben):
        await first.do("join", member)

    server.clock.advance_to(unix_ms("2041-03-29T16:00Z"))
    second = await after(club, first.id)
    await first.play(await ben.connect(), await ann.connect(), wait_ms=0)
    await first.reaches("finished")

    assert second["starts_at"] == "2041-04-05T15:00:00Z"
    assert (second["title"], second["format"], second["players"]) == ("Friday night", "knockout", 0)
    page = await events_page(club, ann)
    assert [(each["id"], each["winner"]["name"]) for each in page["past"]] == [(first.id, "Ben")]
    assert [each["id"] for each in page["coming"]] == [second["id"]]
    assert (page["schedules"][0]["weekdays"], page["schedules"][0]["time"]) == (["friday"], "17:00")


async def test_two_nodes_make_each_one_once(deployed, postgres_url, redis_url, workers):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url):
        club = await club_of(deployed)
        await add_schedule(club, weekdays=EVERY_DAY, format="knockout")
        coming = await next_of(club)
        for _ in range(5):
            starts_ms = unix_ms(coming["starts_at"])
            deployed.clock.advance_to(starts_ms)
            coming = await after(club, coming["id"])
            assert unix_ms(coming["starts_at"]) == starts_ms + DAY_MS
        assert await stored(club) == [*["unplayed"] * 5, "scheduled"]


async def test_a_start_that_crosses_a_cancellation_and_a_change_leaves_one_coming(deployed):
    club = await club_of(deployed)
    path, _ = await add_schedule(club, weekdays=EVERY_DAY, format="knockout")
    for _ in range(5):
        coming = await next_of(club)
        deployed.clock.advance_to(unix_ms(coming["starts_at"]))
        changed, cancelled = await asyncio.gather(
            call(deployed, path, club.owner, method="PUT", **FRIDAYS | {"weekdays": EVERY_DAY}),
            call(deployed, f"tournaments/{coming['id']}/cancel", club.owner),
        )
        assert changed.is_success
        assert refusal(cancelled) in ((200, None), (400, "tournament_over"))
        assert (await stored(club)).count("scheduled") == 1


async def test_after_weeks_of_downtime_only_the_next_one_is_made(server):
    go_to_a_monday(server)
    ann, ben = await server.guest("Ann"), await server.guest("Ben")
    club = await club_of(server, ann, ben)
    _, missed = await add_schedule(club, format="knockout")
    for member in (ann, ben):
        await missed.do("join", member)

    await server.stop()
    server.clock.advance(5 * WEEK_MS)
    await server.start()

    assert (await after(club, missed.id))["starts_at"] == "2041-05-03T17:00:00Z"
    assert await stored(club) == ["cancelled", "scheduled"]


async def test_those_that_nobody_enters_are_not_listed_and_do_not_pile_up(embedded):
    club = await club_of(embedded)
    await add_schedule(club, minutes=10)
    for _ in range(4):
        coming = await next_of(club)
        embedded.clock.advance_to(unix_ms(coming["starts_at"]))
        event = ClubEvent(embedded, club.owner, coming["id"])
        await event.reaches("running")
        embedded.clock.advance(11 * 60_000)
        await event.reaches("unplayed")

    page, listing = await events_page(club), await step(club.owner, "GET", "tournaments")
    assert (len(page["coming"]), page["cancelled"], page["past"]) == (1, [], [])
    assert listing["called_off"] == listing["finished"] == []
    assert await stored(club) in (["unplayed", "scheduled"], ["unplayed", "unplayed", "scheduled"])


async def test_an_arena_that_began_empty_can_still_be_played(embedded):
    ann, ben = await embedded.guest("Ann"), await embedded.guest("Ben")
    club = await club_of(embedded, ann, ben)
    _, arena = await add_schedule(club)
    embedded.clock.advance_to(unix_ms((await next_of(club))["starts_at"]))
    await arena.reaches("running")
    for member in (ann, ben):
        await arena.do("join", await member.connect())
    await arena.play(ann, ben)
    assert await arena.table() == [("Ann", 2), ("Ben", 0)]


async def test_one_is_cancelled_alone_and_stays_cancelled(server):
    go_to_a_monday(server)
    club = await club_of(server)
    path, first = await add_schedule(club)
    await follow(await club.owner.connect(), (await events_page(club))["club"]["topic"])
    await club.owner.catch_up()
    await first.do("cancel")
    await club.owner.expect("changed")

    assert (await next_of(club))["starts_at"] == "2041-04-05T17:00:00Z"
    assert [each["id"] for each in (await events_page(club))["cancelled"]] == [first.id]
    await step(club.owner, "PUT", path, **FRIDAYS | {"time": "18:00"})
    assert (await next_of(club))["starts_at"] == "2041-04-05T18:00:00Z"


async def test_cancelling_cannot_push_it_ahead_without_end(embedded):
    go_to_a_monday(embedded)
    club = await club_of(embedded)
    await add_schedule(club)
    for _ in range(12):
        await step(club.owner, "POST", f"tournaments/{(await next_of(club))['id']}/cancel")
    last = await next_of(club)
    refused = await call(embedded, f"tournaments/{last['id']}/cancel", club.owner)
    assert "over 90 days ahead" in refused.json()["error"]["message"]
    assert await next_of(club) == last


async def test_one_that_is_started_early_is_not_held_again_that_day(embedded):
    go_to_a_monday(embedded)
    ann = await embedded.guest("Ann")
    club = await club_of(embedded, ann)
    _, first = await add_schedule(club)
    for member in (ann, club.owner):
        await first.do("join", member)
    await first.do("start")
    assert (await after(club, first.id))["starts_at"] == "2041-04-05T17:00:00Z"


async def test_a_change_moves_the_coming_one_with_its_link_and_its_players(server):
    go_to_a_monday(server)
    members = [await server.guest(name) for name in ("Ann", "Ben", "Cleo")]
    club = await club_of(server, *members)
    path, first = await add_schedule(club)
    for member in members:
        await first.do("join", member)
    wanted = {"title": "Lunch", "weekdays": ["Wed", "Tue"], "time": "12:30", "format": "rounds"}

    too_small = await call(server, path, club.owner, method="PUT", **wanted, max_players=2)
    assert "3 players have entered" in too_small.json()["error"]["message"]
    await step(club.owner, "PUT", path, **wanted)

    coming = await next_of(club)
    assert (coming["id"], coming["players"], coming["title"]) == (first.id, 3, "Lunch")
    assert (coming["rounds"], coming["minutes"]) == (5, None)
    assert coming["starts_at"] == "2041-03-26T12:30:00Z"
    server.clock.advance_to(unix_ms(coming["starts_at"]))
    assert (await after(club, first.id))["starts_at"] == "2041-03-27T12:30:00Z"


async def test_it_follows_the_clubs_zone_but_never_has_a_day_twice(server):
    go_to_a_monday(server)
    club = await club_of(server, zone="Europe/Berlin")
    _, first = await add_schedule(club, format="knockout")
    await step(club.owner, "PATCH", club.path, zone="Asia/Kolkata")
    coming = await next_of(club)
    assert (coming["id"], coming["starts_at"]) == (first.id, "2041-03-29T11:30:00Z")

    server.clock.advance_to(unix_ms(coming["starts_at"]))
    await after(club, first.id)
    # It is still Friday morning there.
    await step(club.owner, "PATCH", club.path, zone="America/New_York")
    assert (await next_of(club))["starts_at"] == "2041-04-05T21:00:00Z"


async def test_stopping_cancels_the_coming_one_or_deletes_it_if_it_is_empty(server):
    ann = await server.guest("Ann")
    club = await club_of(server, ann)
    entered_path, entered = await add_schedule(club)
    empty_path, empty = await add_schedule(club, time="18:00")
    await entered.do("join", ann)
    for path in (entered_path, empty_path):
        await step(club.owner, "DELETE", path)

    again = await call(server, empty_path, club.owner, method="DELETE")
    assert refusal(again) == (404, "no_such_schedule")
    assert await stored(club) == ["cancelled"]
    assert await tables_holding(server, empty.id) == set()
    assert (await events_page(club))["schedules"] == []
    assert (await step(ann, "GET", "calls"))["tournaments"][0]["state"] == "cancelled"


async def test_only_its_own_clubs_admins_set_a_schedule_and_only_so_many(embedded):
    member, stranger = await account(embedded, "Member"), await account(embedded, "Stranger")
    club, other = await club_of(embedded, member), await club_of(embedded)
    path, _ = await add_schedule(club)
    for method, where in (("POST", f"{club.path}/schedules"), ("PUT", path), ("DELETE", path)):
        for caller, expected in ((member, (403, "forbidden")), (stranger, (404, "no_such_club"))):
            assert (
                refusal(await call(embedded, where, caller, method=method, **FRIDAYS)) == expected
            )
    for method in ("PUT", "DELETE"):
        elsewhere = path.replace(club.id, other.id)
        refused = await call(embedded, elsewhere, other.owner, method=method, **FRIDAYS)
        assert refusal(refused) == (404, "no_such_schedule")

    await give_role(club, member, "admin")
    for _ in range(recurring.MAX_PER_CLUB - 1):
        await step(member, "POST", f"{club.path}/schedules", **FRIDAYS)
    refused = await call(embedded, f"{club.path}/schedules", member, **FRIDAYS)
    assert refusal(refused) == (400, "too_many_tournaments")


async def test_bad_days_times_and_zones_are_refused_by_name_and_change_nothing(embedded):
    club = await club_of(embedded, zone="Europe/Berlin")
    path, _ = await add_schedule(club, zone=" europe/berlin ")
    before = await next_of(club)
    causes = [
        ({"weekdays": []}, "at least one day"),
        ({"weekdays": ["friday", "Funday"]}, "'Funday' is not a day of the week"),
        ({"weekdays": ["s"]}, "'s' is not a day of the week"),
        ({"time": "25:00"}, "'25:00' is not a time of day"),
        ({"zone": "Mars/Olympus"}, "'Mars/Olympus' is not a time zone"),
        ({"zone": "Asia/Tokyo"}, "is Europe/Berlin and not Asia/Tokyo"),
        ({"starts_at": "2030-01-01T10:00:00Z"}, "starts_at"),
        ({"minutes": 0}, "from 1 to 360"),
    ]
    for fields, cause in causes:
        for method, where in (("POST", f"{club.path}/schedules"), ("PUT", path)):
            response = await call(embedded, where, club.owner, method=method, **FRIDAYS | fields)
            assert response.status_code == 400, fields
            assert cause in response.json()["error"]["message"]
    assert await next_of(club) == before
    assert on_the_wall(before, "Europe/Berlin") == "Fri 17:00"


async def test_other_features_are_told_what_is_coming(server):
    go_to_a_monday(server)
    club, other, now_ms = await club_of(server), await club_of(server), server.clock.now()
    _, weekly = await add_schedule(club)
    single = await create_for(club, starts_at=at(now_ms + DAY_MS))
    elsewhere = await create_for(other, starts_at=at(now_ms + 2 * DAY_MS))
    await (await create_for(club)).do("cancel")
    await single.do("join")

    async with server.database.read() as connection:
        coming = await club_events.coming_events(connection, club.id, now_ms)
        soon = await club_events.events_starting(connection, now_ms, coming[1].starts_ms)
    told = [(each.id, each.players, each.recurring) for each in coming]
    assert told == [(single.id, 1, False), (weekly.id, 0, True)]
    assert [each.id for each in soon] == [single.id, elsewhere.id]
