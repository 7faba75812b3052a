"""When each kind of post comes, and what it says."""

from dataclasses import replace

from minearena.common.periods import DAY_MS
from minearena.features.dailies.schedule import ONE_DAY, day_at
from minearena.features.leagues.months import month_after, month_at
from minearena.features.webhooks import planning
from tests.support import dailies, moderation
from tests.support.accounts import tables_holding
from tests.support.chat_service import Answer
from tests.support.clubs import join_club, make_club
from tests.support.people import step
from tests.support.tournaments import at
from tests.support.webhooks import (
    after_a_round,
    close_day,
    connect,
    fates,
    play_today,
    post_that_is,
)

MINUTE_MS = 60_000


async def members(club, *names):
    guests = [await club.owner.server.guest(name) for name in names]
    await join_club(club, *guests)
    return guests


async def event_in(club, minutes, title="Friday cup"):
    starts_ms = club.owner.server.clock.now() + minutes * MINUTE_MS
    proposal = {"title": title, "format": "arena", "starts_at": at(starts_ms), "club": club.id}
    return (await step(club.owner, "POST", "tournaments", **proposal))["tournament"]["id"]


async def test_the_digest_comes_once_the_boards_have_closed(server, club, stand_in):
    server.config = replace(server.config, public_url="https://mines.example.org")
    await server.restart()
    (member,) = await members(club, "Member")
    outsider = await server.guest("Outsider")
    await members(club, "Idler")
    day = await play_today(server, (club.owner, 61_050), (member, 9876), (outsider, 5000))
    dailies.go_to(server, day + ONE_DAY, 0, 29)
    await after_a_round(server)
    assert await fates(club) == []

    server.clock.advance(2 * MINUTE_MS)
    await post_that_is(club, kind="digest", day=str(day), state="sent")
    assert stand_in.received[0].text.splitlines() == [
        f"**The dailies of {day} in Sweepers**",
        "2 of 3 members played.",
        "Beginner: 1. Member (9.876 s) · 2. Owner (1:01.050)",
        "League: 1. Member (2 points) · 2. Owner (1 point)",
        f"https://mines.example.org/clubs/{club.id}",
    ]


async def test_a_day_on_which_no_member_played_has_no_digest(server, club, stand_in):
    await play_today(server, (await server.guest("Outsider"), 5000))
    close_day(server)
    await post_that_is(club, kind="digest", state="skipped", cause="no_results")
    assert not stand_in.connections


async def test_only_what_closes_after_it_was_chosen_is_posted(server, club, stand_in):
    await step(club.owner, "PATCH", f"{club.path}/webhook", digest=False)
    late = await make_club(club.owner)
    await play_today(server, (club.owner, 9000))
    close_day(server)
    await after_a_round(server)
    await step(club.owner, "PATCH", f"{club.path}/webhook", digest=True)
    await connect(late, stand_in)
    await after_a_round(server)
    assert await fates(club) == await fates(late) == []


async def test_after_days_of_downtime_only_the_last_digest_is_posted(server, club, stand_in):
    stand_in.answers.append(Answer(503))
    await play_today(server, (club.owner, 9000))
    close_day(server)
    await post_that_is(club, state="waiting", status=503)
    await server.stop()
    for _ in range(4):
        last_day = await play_today(server, (club.owner, 9000))
        close_day(server)
    await server.start()
    await post_that_is(club, state="sent", day=str(last_day))
    assert await fates(club) == [("digest", "failed", "stale"), ("digest", "sent", None)]
    assert len(stand_in.received) == 2


async def test_a_waiting_digest_drops_the_deleted_banned_voided_and_held(server, club, stand_in):
    names = ("Leaver", "Banned", "Voided", "Held")
    leaver, banned, voided, held = await members(club, *names)
    warden = await moderation.moderator(server)
    for player in voided, held:
        await dailies.play_through(await player.connect(), "intermediate")
    await play_today(server, (leaver, 10), (banned, 20), (club.owner, 900_000))
    stand_in.answers.append(Answer(429, {"Retry-After": "600"}))
    close_day(server)
    await post_that_is(club, state="waiting", status=429)
    assert all(name in stand_in.received[0].text for name in names)

    await step(leaver, "POST", "me/delete")
    assert not await tables_holding(server, "Leaver")
    await moderation.act(warden, f"players/{banned.id}/ban", hours=10)
    await moderation.act(warden, f"games/{voided.game}/void")
    await moderation.mark(server, held, held.game)
    server.clock.advance(10 * MINUTE_MS)
    text = (await stand_in.post_number(2)).text
    assert "1. Owner" in text
    assert not any(name in text for name in names)


async def test_the_champions_follow_the_last_digest_of_the_month(server, club, stand_in):
    month = month_at(server.clock.now())
    dailies.go_to(server, month_after(month) - ONE_DAY, 12)
    await post_that_is(club, state="skipped")
    await play_today(server, (club.owner, 9000))
    close_day(server)
    await post_that_is(club, kind="champions", day=str(month), state="sent")
    server.clock.advance(DAY_MS)
    await after_a_round(server)
    digest, champions = [post.text.splitlines() for post in stand_in.received]
    assert str(day_at(server.clock.now()) - 2 * ONE_DAY) in digest[0]
    assert champions == [
        f"**The league of {month:%Y-%m} in Sweepers is over**",
        "The champion is Owner, with 1 point.",
    ]


async def test_a_reminder_comes_once_shortly_before_an_event(server, club, stand_in):
    await event_in(club, 60)
    await event_in(await make_club(club.owner), 60, "Another club's")
    server.clock.advance(44 * MINUTE_MS)
    await after_a_round(server)
    assert await fates(club) == []
    server.clock.advance(MINUTE_MS // 2 + 1000)
    await post_that_is(club, kind="reminder", state="sent")
    await after_a_round(server)
    (post,) = stand_in.received
    assert post.text.endswith("The tournament Friday cup starts in 15 minutes.")


async def test_no_reminder_follows_a_cancellation_or_the_start(server, club, stand_in):
    stand_in.answers += [Answer(429, {"Retry-After": "300"})] * 2
    event = await event_in(club, 10)
    await after_a_round(server)
    await post_that_is(club, state="waiting", status=429)
    await step(club.owner, "POST", f"tournaments/{event}/cancel")
    server.clock.advance(5 * MINUTE_MS)
    await post_that_is(club, state="skipped", cause="cancelled")

    await event_in(club, 10)
    await after_a_round(server)
    await post_that_is(club, state="waiting", status=429)
    server.clock.advance(10 * MINUTE_MS)
    await after_a_round(server)
    await post_that_is(club, state="failed", cause="stale")
    assert len(stand_in.received) == 2


async def test_a_club_gets_only_so_many_reminders_in_a_day(server, club, monkeypatch):
    monkeypatch.setattr(planning, "MAX_REMINDERS_A_DAY", 2)
    for minutes in (10, 11, 12):
        await event_in(club, minutes)
    await planning.plan(server.database, server.clock.now())
    assert len(await fates(club)) == 2


async def test_every_club_is_queued_though_there_are_more_than_a_batch(
    server, club, stand_in, monkeypatch
):
    monkeypatch.setattr(planning, "BATCH", 2)
    clubs = [club] + [await make_club(club.owner) for _ in range(4)]
    for each in clubs:
        await connect(each, stand_in)
    await planning.plan(server.database, server.clock.now() + DAY_MS)
    assert [len(await fates(each)) for each in clubs] == [1] * 5
