"""Waiting at several levels, and joining the duel by oneself."""

import asyncio
from collections import Counter

import pytest
from sqlalchemy import text, update

from minearena.features.matchmaking import matchmaker
from minearena.features.matchmaking.tables import tickets
from minearena.features.matchmaking.waiter import BOT_OFFER_AFTER_MS
from minearena.rooms.attendance import NO_SHOW_MS
from tests.support.duels import queue
from tests.support.servers import LoopServer


async def test_each_level_is_counted_and_one_duel_ends_the_wait_at_all(server):
    player, rival, late = [await server.player(name) for name in ("Player", "Rival", "Late")]
    await player.send("queue", level="beginner", also=[" Expert ", "expert", "beginner"])
    for level in ("beginner", "expert"):
        assert await player.expect("queued") == {"type": "queued", "level": level, "waiting": 1}
    await queue(rival, "expert")
    assert (await player.expect("snapshot"))["settings"]["level"] == "expert"
    assert (await queue(late, "beginner"))["waiting"] == 1


async def test_an_unknown_level_among_several_is_named_and_costs_no_place(embedded):
    player = await embedded.player("Player")
    await queue(player)
    refusal = await player.refused("queue", level="expert", also=["impossible"])
    assert (refusal["code"], "impossible" in refusal["message"]) == ("bad_settings", True)
    await queue(await embedded.player("Rival"))
    await player.expect("snapshot")


async def test_one_who_is_alone_at_every_level_is_offered_a_bot_at_the_first(embedded):
    player = await embedded.player("Player")
    await player.send("queue", level="expert", also=["beginner"])
    await player.expect("queued", level="beginner")
    embedded.clock.advance(BOT_OFFER_AFTER_MS)
    await player.expect("bot_offer", level="expert")


async def test_a_crowd_at_mixed_levels_on_two_nodes_gets_one_duel_each(
    deployed, postgres_url, redis_url, workers
):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:
        crowd = [await node.player("Player") for node in [deployed, other] * 12]
        firsts = ["beginner", "classic", "intermediate"] * 8
        await asyncio.gather(
            *(
                player.send("queue", level=level, also=["classic", "beginner"])
                for player, level in zip(crowd, firsts, strict=True)
            )
        )
        for player in crowd:
            await player.expect("snapshot")
        assert set(Counter(player.room for player in crowd).values()) == {2}
        async with deployed.database.read() as connection:
            assert await connection.scalar(text("SELECT count(*) FROM rooms")) == len(crowd) // 2


@pytest.mark.parametrize("on_another_socket", [False, True])
async def test_queueing_again_keeps_a_duel_that_another_node_has_just_made(
    server, monkeypatch, on_another_socket
):
    (host,) = await server.lobby(players=1)
    player = await server.player("Player")
    again = await player.second_tab() if on_another_socket else player
    # So that this node looks at the table only when it has news of its own.
    monkeypatch.setattr(matchmaker, "ROUND_S", 60)
    await queue(player)
    async with server.database.write() as connection:
        await connection.execute(update(tickets).values(room=host.room))
    await again.send("queue", level="expert")
    await again.expect("snapshot", room=host.room)


async def test_a_player_who_joins_by_themselves_is_told_the_room(server):
    player, rival = await server.player("Player"), await server.player("Rival")
    await player.send("queue", level="beginner", join=False)
    await queue(rival)
    room = (await player.expect("paired"))["room"]
    await rival.expect("snapshot", room=room, phase="lobby")
    assert (await player.refused("queue", level="expert"))["code"] == "already_playing"
    await (await player.second_tab()).join(room)
    await rival.expect("snapshot", phase="countdown")


async def test_one_who_never_joins_costs_the_rival_one_short_wait(embedded):
    sleeper, rival = await embedded.player("Sleeper"), await embedded.player("Rival")
    await sleeper.send("queue", level="beginner", join=False)
    await queue(rival)
    await rival.expect("snapshot", phase="lobby")
    embedded.clock.advance(NO_SHOW_MS)
    await rival.expect("left", reason="aborted")
    assert (await queue(rival))["waiting"] == 1
