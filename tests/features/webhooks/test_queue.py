"""Retries, stops, restarts and several nodes."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime
from email.utils import formatdate

import pytest
from sqlalchemy.exc import OperationalError

from minearena.features.webhooks import dispatcher, queue, sending
from minearena.features.webhooks.queue import CLAIM_MS, KEPT_MS, MAX_TRIES
from tests.support.chat_service import Answer, HeldAnswer
from tests.support.clubs import make_club
from tests.support.people import step
from tests.support.player import eventually
from tests.support.servers import LoopServer
from tests.support.webhooks import (
    SLACK_PATH,
    after_a_round,
    close_day,
    connect,
    fates,
    play_today,
    post_that_is,
    posts_page,
    send_test,
)

HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A held answer waits for the test, however slow the computer is."""
    monkeypatch.setattr(sending, "TIME_LIMIT_S", 120)


async def digest_falls_due(server, club):
    await play_today(server, (club.owner, 9000))
    close_day(server)


def next_try_ms(post):
    """The page cuts it to the second."""
    return datetime.fromisoformat(post["next_try_at"]).timestamp() * 1000


async def test_a_failing_post_is_tried_at_growing_pauses_and_then_given_up(server, club, stand_in):
    stand_in.answers += [Answer(500 + number) for number in range(MAX_TRIES)]
    await digest_falls_due(server, club)
    pauses_ms = []
    for number in range(MAX_TRIES - 1):
        post = await post_that_is(club, state="waiting", status=500 + number)
        pauses_ms.append(round(next_try_ms(post)) + 1000 - server.clock.now())
        server.clock.advance(pauses_ms[-1])
    await post_that_is(club, state="failed", cause="service_error")
    assert pauses_ms == pytest.approx(queue.PAUSES_MS, abs=5000)
    server.clock.advance(5 * HOUR_MS)
    await after_a_round(server)
    assert len(stand_in.received) == MAX_TRIES
    assert (await posts_page(club))["webhook"]["problem"] is None


@pytest.mark.parametrize("form", ["seconds", "date", "body"])
async def test_nothing_goes_to_a_webhook_until_retry_after_has_passed(server, club, stand_in, form):
    async def asking_for_an_hour(writer):
        date = formatdate(server.clock.now() / 1000 + 3600, usegmt=True)
        answers = {
            "seconds": Answer(429, {"Retry-After": "3600"}),
            "date": Answer(503, {"Retry-After": date}),
            "body": Answer(429, body=b'{"retry_after": 3600.0}'),
        }
        await answers[form](writer)

    stand_in.answers.append(asking_for_an_hour)
    await digest_falls_due(server, club)
    await post_that_is(club, state="waiting", status=503 if form == "date" else 429)
    await send_test(club)
    await after_a_round(server)
    server.clock.advance(HOUR_MS - 120_000)
    await after_a_round(server)
    assert len(stand_in.received) == 1
    server.clock.advance(120_000)
    await post_that_is(club, kind="digest", state="sent")
    assert await fates(club) == [("digest", "sent", None), ("test", "failed", "stale")]
    assert len(stand_in.received) == 2


async def test_a_post_is_given_up_if_the_wait_would_outlast_it(club, stand_in):
    stand_in.answers.append(Answer(429, {"Retry-After": "600"}))
    await send_test(club)
    await post_that_is(club, state="failed", cause="rate_limited")


async def test_a_deleted_webhook_is_called_no_more_until_an_admin_acts(server, club, stand_in):
    stand_in.answers.append(Answer(404))
    await digest_falls_due(server, club)
    await post_that_is(club, state="failed", cause="gone", status=404)
    assert (await posts_page(club))["webhook"]["problem"] == "gone"
    await digest_falls_due(server, club)
    await post_that_is(club, state="failed", cause="stopped")
    assert len(stand_in.received) == 1
    await send_test(club)
    await post_that_is(club, kind="test", state="sent")
    assert (await posts_page(club))["webhook"]["problem"] is None


async def test_one_rejected_post_stops_no_other(club, stand_in):
    stand_in.answers.append(Answer(400))
    await send_test(club)
    await post_that_is(club, state="failed", cause="rejected")
    assert (await posts_page(club))["webhook"]["problem"] is None


async def test_the_old_address_refusing_does_not_stop_the_new_one(club, stand_in):
    stand_in.answers.append(held := HeldAnswer(Answer(404)))
    await send_test(club)
    await stand_in.post_number(1)
    await connect(club, stand_in, SLACK_PATH)
    held.release()
    await post_that_is(club, state="failed", cause="gone")
    assert (await posts_page(club))["webhook"]["problem"] is None


async def test_an_origin_that_the_operator_withdraws_is_not_called_again(server, club, stand_in):
    server.config = replace(server.config, webhook_origins=())
    await server.restart()
    await send_test(club)
    await post_that_is(club, state="failed", cause="not_allowed")
    assert (await posts_page(club))["webhook"]["problem"] == "not_allowed"
    assert stand_in.connections == 0


async def test_a_post_outlasts_restarts_and_is_not_sent_again_once_it_has_arrived(
    server, club, stand_in
):
    stand_in.answers += [Answer(503), HeldAnswer()]
    await digest_falls_due(server, club)
    await post_that_is(club, state="waiting", status=503)
    await server.restart()
    server.clock.advance(queue.PAUSES_MS[0])
    await stand_in.post_number(2)
    # This time in the middle of a request.
    await server.restart()
    server.clock.advance(CLAIM_MS)
    await post_that_is(club, state="sent")
    await server.restart()
    await after_a_round(server)
    assert len(stand_in.received) == 3


async def test_a_post_that_arrived_during_an_outage_of_the_database_is_not_sent_again(
    server, club, stand_in, monkeypatch
):
    failed = asyncio.Event()

    async def failing_once(*_):
        monkeypatch.undo()
        failed.set()
        raise OperationalError(None, None, OSError("The database is away"))

    monkeypatch.setattr(queue, "settle", failing_once)
    monkeypatch.setattr(dispatcher, "DATABASE_RETRY_MS", 0)
    await digest_falls_due(server, club)
    await failed.wait()
    await after_a_round(server)
    await post_that_is(club, state="sent")
    assert len(stand_in.received) == 1


async def test_a_slow_webhook_holds_up_no_other_club_and_no_game(server, club, stand_in):
    stand_in.answers.append(held := HeldAnswer())
    await send_test(club)
    await stand_in.post_number(1)
    other = await make_club(club.owner)
    await connect(other, stand_in, SLACK_PATH)
    await send_test(other)
    await post_that_is(other, state="sent")
    racer, _ = await server.game()
    await racer.clear(await server.mines(racer.room))
    assert await fates(club) == [("test", "waiting", None)]
    held.release()
    await post_that_is(club, state="sent")


async def test_only_so_many_requests_are_under_way_at_once(server, club, stand_in, monkeypatch):
    monkeypatch.setattr(dispatcher, "MAX_UNDER_WAY", 1)
    stand_in.answers.append(held := HeldAnswer())
    other = await make_club(club.owner)
    await connect(other, stand_in)
    await send_test(club)
    await stand_in.post_number(1)
    await send_test(other)
    await asyncio.sleep(0.2)
    assert len(stand_in.received) == 1
    held.release()
    await post_that_is(other, state="sent")


async def test_old_posts_are_forgotten(server, club):
    await send_test(club)
    await post_that_is(club, state="sent")
    server.clock.advance(KEPT_MS + 1000)

    async def is_forgotten():
        return all(kind != "test" for kind, *_ in await fates(club))

    assert await eventually(is_forgotten)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_three_nodes_post_each_clubs_digest_once(server, stack, workers, club, stand_in):
    clubs = [club] + [await make_club(club.owner, name=f"Club {number}") for number in range(11)]
    for each in clubs:
        await connect(each, stand_in)
    options = {"redis_url": stack[1], "webhook_origins": (stand_in.origin,)}
    async with AsyncExitStack() as others:
        for _ in range(2):
            await others.enter_async_context(LoopServer(stack[0], workers, server.clock, **options))
        await digest_falls_due(server, club)
        await after_a_round(server)
        for each in clubs:
            await post_that_is(each, kind="digest", state="sent")
        server.clock.advance(CLAIM_MS)
        await after_a_round(server)
    digests = [post.text for post in stand_in.received if "dailies" in post.text]
    assert len(digests) == len(set(digests)) == len(clubs)


async def test_a_waiting_post_is_not_sent_once_its_kind_is_switched_off(server, club, stand_in):
    stand_in.answers.append(Answer(503))
    await digest_falls_due(server, club)
    await post_that_is(club, state="waiting", status=503)
    await step(club.owner, "PATCH", f"{club.path}/webhook", digest=False)
    server.clock.advance(HOUR_MS)
    await post_that_is(club, state="skipped", cause="switched_off")
    assert len(stand_in.received) == 1
