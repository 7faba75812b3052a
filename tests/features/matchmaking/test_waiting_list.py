"""Seeing who waits for a duel, and choosing one of them."""

import asyncio

import pytest
from sqlalchemy import event

from minearena.features.matchmaking import waiting_list
from minearena.features.matchmaking.tickets import LAPSE_MS
from minearena.web import shared_answers
from tests.support import duels
from tests.support.accounts import call, register
from tests.support.bots import declare_bot
from tests.support.duels import plant_ticket, queue
from tests.support.moderation import act, moderator
from tests.support.people import ignore
from tests.support.player import eventually
from tests.support.servers import LoopServer


@pytest.fixture(autouse=True)
def never_kept(monkeypatch):
    monkeypatch.setattr(shared_answers, "KEPT_S", 0)


async def names_listed(server, viewer=None):
    listed = await server.get("/api/v1/queue", viewer)
    return [each["player"]["name"] for each in listed["waiting"]]


async def assert_misses(player, rival_id, level="beginner"):
    refusal = await player.refused("queue", level=level, rival=rival_id)
    assert refusal["code"] == "not_waiting"


async def test_a_stranger_sees_who_waits_with_each_level_and_rating_until_they_leave(server):
    master = await server.guest("Master")
    await plant_ticket(server, master, rating=2900)
    server.clock.advance(1)
    player = await server.player("Player")
    await player.send("queue", level="expert", also=["evil"])
    await player.expect("queued")
    first, second = (await server.get("/api/v1/queue"))["waiting"]
    assert first["player"]["id"] == master.id
    assert first["levels"] == [{"level": "beginner", "rating": 2900, "provisional": False}]
    newcomer = {"rating": 1500, "provisional": True}
    assert second["levels"] == [{"level": "expert"} | newcomer, {"level": "evil"} | newcomer]
    player.drop()

    async def has_gone():
        return await names_listed(server) == ["Master"]

    await eventually(has_gone)


async def test_a_choice_is_met_at_once_whatever_the_ratings(server):
    master, player = await server.guest("Master"), await server.player("Player")
    await plant_ticket(server, master, rating=3900)
    await player.send("queue", level="beginner", rival=f" {master.id} ")
    seats = (await player.expect("snapshot"))["players"]
    assert {seat["id"] for seat in seats} == {master.id, player.id}
    assert await names_listed(server) == []


async def test_a_chosen_duel_is_at_the_chosen_level_and_is_rated(embedded):
    waiter, player = await embedded.player("Waiter"), await embedded.player("Player")
    await waiter.send("queue", level="expert", also=["beginner"])
    await waiter.expect("queued")
    await queue(player, "evil")
    await player.send("queue", level="beginner", rival=waiter.id)
    for each in (waiter, player):
        await each.expect("snapshot", phase="countdown")
    await duels.start(embedded, [waiter, player])
    await waiter.send("resign")
    await player.expect("result")
    assert (await duels.rating(embedded, player))["rating"] > 1500
    assert await names_listed(embedded) == []


async def choose_together(waiter, choosers):
    async def outcome(player):
        await player.send("queue", level="beginner", rival=waiter.id)
        while (answer := await player.receive())["type"] not in ("snapshot", "error"):
            pass
        return answer.get("code") or answer["room"]

    await queue(waiter)
    outcomes = await asyncio.gather(*map(outcome, choosers))
    await waiter.expect("snapshot", phase="countdown")
    assert sorted(outcomes) == [waiter.room] + ["not_waiting"] * (len(choosers) - 1)


async def test_of_several_who_choose_at_once_one_plays_and_the_others_are_told(server):
    waiter, *choosers = [await server.player("Player") for _ in range(5)]
    await choose_together(waiter, choosers)
    assert await names_listed(server) == []


async def test_choices_cross_nodes(deployed, postgres_url, redis_url, workers):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:
        for _ in range(3):
            choosers = [await node.player("Player") for node in [deployed, other] * 2]
            await choose_together(await other.player("Waiter"), choosers)
        await queue(await other.player("Waiter"))
        assert await names_listed(deployed) == ["Waiter"]


async def test_one_who_misses_keeps_their_place(server):
    player, gone = await server.player("Player"), await server.guest("Gone")
    await plant_ticket(server, gone, age_ms=LAPSE_MS)
    await queue(await server.player("Expert"), "expert")
    await queue(player, "evil")
    (expert, _) = (await server.get("/api/v1/queue"))["waiting"]
    for rival_id in (gone.id, expert["player"]["id"], "nobody", "", "\0"):
        await assert_misses(player, rival_id)
    for nonsense in ({"rival": player.id}, {"rival": gone.id, "also": ["expert"]}):
        assert (await player.refused("queue", level="evil", **nonsense))["code"] == "bad_settings"
    assert await names_listed(server) == ["Expert", "Player"]


@pytest.mark.parametrize("waiter_blocks", [False, True])
async def test_a_block_hides_the_waiter_from_that_one_player(embedded, waiter_blocks):
    waiter, other, third = [await embedded.player(name) for name in ("Waiter", "Other", "Third")]
    await ignore(*((waiter, other) if waiter_blocks else (other, waiter)), "blocked")
    await ignore(waiter, third, "muted")
    await queue(waiter)
    assert await names_listed(embedded, other) == []
    assert await names_listed(embedded, third) == await names_listed(embedded) == ["Waiter"]
    await assert_misses(other, waiter.id)


async def test_one_who_appears_offline_is_neither_listed_nor_chosen_but_is_paired(embedded):
    waiter, player = await embedded.player("Waiter"), await embedded.player("Player")
    await queue(waiter)
    assert (await call(embedded, "me/presence", waiter, method="PUT", hidden=True)).is_success
    assert await names_listed(embedded) == []
    await assert_misses(player, waiter.id)
    await queue(player)
    await waiter.expect("snapshot")


@pytest.mark.parametrize("change", ["ban", "bot"])
async def test_a_waiter_who_is_banned_or_becomes_a_bot_drops_off_the_list(embedded, change):
    waiter, player = await register(embedded, "Waiter"), await embedded.player("Player")
    await plant_ticket(embedded, waiter)
    assert await names_listed(embedded) == ["Waiter"]
    if change == "ban":
        await act(await moderator(embedded), f"players/{waiter.id}/ban", hours=1)
    else:
        await declare_bot(embedded, waiter)
    assert await names_listed(embedded) == []
    await assert_misses(player, waiter.id)


async def test_a_bot_cannot_choose(embedded):
    waiter, bot = await embedded.player("Waiter"), await register(embedded, "Program")
    await declare_bot(embedded, bot)
    await queue(waiter)
    refusal = await (await bot.connect()).refused("queue", level="beginner", rival=waiter.id)
    assert refusal["code"] == "bots_unrated"


async def test_nobody_can_call_one_player_away_again_and_again(embedded):
    waiter, pest = await embedded.player("Waiter"), await embedded.player("Pest")
    for _ in range(5):
        await queue(waiter)
        await pest.send("queue", level="beginner", rival=waiter.id)
        await pest.expect("snapshot", phase="countdown")
        await pest.send("leave")
        await waiter.expect("left", reason="aborted")
    await queue(waiter)
    refusal = await pest.refused("queue", level="beginner", rival=waiter.id)
    assert (refusal["code"], "same rival" in refusal["message"]) == ("rate_limited", True)


async def test_the_list_is_short_and_a_crowd_of_pages_shares_one_reading(embedded, monkeypatch):
    monkeypatch.setattr(shared_answers, "KEPT_S", 60)
    for number in range(waiting_list.MOST_LISTED + 2):
        await plant_ticket(embedded, await embedded.guest(f"Waiter {number}"))
    viewer, statements = await embedded.guest("Viewer"), []
    async with embedded.node.database.read() as connection:
        engine = connection.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    lists = await asyncio.gather(*(names_listed(embedded, viewer) for _ in range(40)))
    assert {len(each) for each in lists} == {waiting_list.MOST_LISTED}
    assert sum("tickets" in statement for statement in statements) == 1
    assert not any("tokens" in statement for statement in statements)
