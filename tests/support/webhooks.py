"""Clubs that post to the stand-in for a chat service."""

from dataclasses import replace

from sqlalchemy import insert

from minearena.features.dailies.schedule import closes_ms, day_at
from minearena.features.leagues.months import month_after, month_at
from minearena.features.webhooks.dispatcher import ROUND_MS
from minearena.features.webhooks.planning import DELAY_MS, plan
from minearena.features.webhooks.queue import next_up
from minearena.features.webhooks.tables import webhook_posts, webhooks
from tests.support.clubs import make_club
from tests.support.dailies import fill_table, finisher, go_to
from tests.support.people import step
from tests.support.player import eventually
from tests.support.tournaments import account

SECRET = "NotARealToken0123456789"
DISCORD_PATH = f"/api/webhooks/123456789012345678/{SECRET}"
SLACK_PATH = f"/services/T0000/B1234/{SECRET}"


async def connect(club, stand_in, path=DISCORD_PATH, admin=None, **choices):
    address = stand_in.origin + path
    return await step(
        admin or club.owner, "PUT", f"{club.path}/webhook", address=address, **choices
    )


async def send_test(club):
    return await step(club.owner, "POST", f"{club.path}/webhook/test")


async def posts_page(club):
    return await step(club.owner, "GET", f"{club.path}/webhook")


async def post_that_is(club, **wanted):
    """Waits until the admins' page lists a post with these values."""

    async def listed():
        posts = (await posts_page(club))["posts"]
        return next((post for post in posts if wanted.items() <= post.items()), None)

    return await eventually(listed)


async def fates(club):
    """Of the posts on the admins' page, the oldest first."""
    posts = reversed((await posts_page(club))["posts"])
    return [(post["kind"], post["state"], post["cause"]) for post in posts]


async def play_today(server, *times):
    """Each is a player and their time on the Beginner board. Gives the day."""
    day = day_at(server.clock.now())
    finishers = [finisher(time_ms, player_id=player.id) for player, time_ms in times]
    await fill_table(server, day, finishers, known=[player.id for player, _ in times])
    return day


def close_day(server):
    """Moves the clock to when today's digest is due."""
    server.clock.advance_to(closes_ms(day_at(server.clock.now())) + DELAY_MS)


async def after_a_round(server):
    """Whatever is due by now has been queued, and has at least been claimed."""
    await plan(server.database, server.clock.now())
    server.clock.advance(ROUND_MS)

    async def nothing_is_due():
        now_ms = server.clock.now()
        async with server.database.read() as connection:
            return all(due_ms > now_ms for _, due_ms in await next_up(connection, now_ms))

    await eventually(nothing_is_due)


async def take_part(server, player, rival):
    """Leaves a row in both tables. The address is one that no server allows, so none is called."""
    club = await make_club(player, name="Posters")
    webhook = {"club_id": club.id, "address": "none", "service": "other", "hint": "none"}
    now_ms = server.clock.now()
    post = {"club_id": club.id, "kind": "test", "subject": "0", "state": "sent", "tries": 1}
    times = dict.fromkeys(("queued_ms", "stale_ms", "at_ms"), now_ms)
    await step(rival, "POST", "clubs/join", invite=club.invite)
    async with server.database.write() as connection:
        await connection.execute(
            insert(webhooks), webhook | {"added_by": player.id, "busy_until_ms": 0}
        )
        await connection.execute(insert(webhook_posts), post | times)


async def allow_stand_in(server, stand_in):
    """As the operator would."""
    server.config = replace(server.config, webhook_origins=(stand_in.origin,))
    await server.restart()


async def club_with_posts(server, stand_in):
    """Its page lists a test post, a digest that was not needed, and two that were sent."""
    await allow_stand_in(server, stand_in)
    go_to(server, month_after(month_at(server.clock.now())).replace(day=10), 12)
    club = await make_club(await account(server, "Owner"))
    await connect(club, stand_in)
    await send_test(club)
    await post_that_is(club, state="sent")
    for is_played in (True, False, True):
        day = day_at(server.clock.now())
        if is_played:
            await play_today(server, (club.owner, 9000))
        close_day(server)
        await post_that_is(club, day=str(day), state="sent" if is_played else "skipped")
    return club
