"""Which games the page /watch is offered, and in what order."""

import asyncio

from minearena.features.clips.featured import RECENT_MS
from minearena.web.shared_read import SharedRead
from tests.support import duels, moderation, rankings, tournaments
from tests.support.people import step


async def featured(server, kind):
    return (await server.get("/api/v1/watch/featured"))[kind]


async def ids(server, kind):
    return [pick["id"] for pick in await featured(server, kind)]


async def rate_up(server, player):
    await rankings.record(server, rankings.duel_won(server, player, await server.guest("Loser")))


async def test_a_close_game_of_strong_players_leads_and_a_private_one_is_never_offered(server):
    strong = await server.game(public=True)
    uneven = await server.game(public=True)
    private = await server.game()
    for player in [*strong, *private, *[uneven[0]] * 3]:
        await rate_up(server, player)
    assert await ids(server, "live") == [strong[0].room, uneven[0].room]


async def test_a_final_leads_while_it_runs_and_afterwards(server):
    event, (ana, ben) = await tournaments.started(
        server, "Ana", "Ben", format="knockout", public=True
    )
    mines = await event.begin(ana, ben)
    duel = await duels.duel(server)
    for player in duel:
        await rate_up(server, player)
    final = {"tournament": event.id, "title": "Club night", "final": True}
    first, second = await featured(server, "live")
    assert (first, second["id"]) == ({"id": ana.room, **final}, duel[0].room)
    server.clock.advance(20_000)
    await ana.clear(mines)
    await event.reaches("finished")
    assert (await featured(server, "recent"))[0] == {"id": ana.game, **final}


async def test_a_semi_final_is_no_final(server):
    event, entrants = await tournaments.started(
        server, "Ana", "Ben", "Cat", format="knockout", public=True
    )
    await event.begin(*entrants[1:])
    assert [pick["final"] for pick in await featured(server, "live")] == [False]


async def test_a_tournament_by_link_is_not_offered(server):
    event, entrants = await tournaments.started(
        server, "Ana", "Ben", format="knockout", public=False
    )
    await event.play(*entrants)
    assert await ids(server, "recent") == []


async def test_a_public_rooms_last_game_is_replayed_unless_it_was_private_then(server):
    hosts = [(await server.game(public=public, grace_s=0))[0] for public in (True, False)]
    server.clock.advance(20_000)
    for host in hosts:
        await host.clear(await server.mines(host.room))
        await host.expect("result")
    await hosts[1].send("settings", settings={"public": True})
    await hosts[1].expect("room")
    assert await ids(server, "recent") == [hosts[0].game]


async def test_a_duel_is_not_replayed_if_it_is_hidden_held_void_or_old(server):
    winners = await rankings.guests(server, 4)
    games = [rankings.duel_won(server, winner, await server.guest("Loser")) for winner in winners]
    await rankings.record(server, *games)
    assert len(await ids(server, "recent")) == 4
    await step(winners[0], "PUT", "me/presence", hidden=True)
    await moderation.mark(server, winners[1], games[1].id)
    await moderation.act(await moderation.moderator(server), f"games/{games[2].id}/void")
    assert await ids(server, "recent") == [games[3].id]
    server.clock.advance(RECENT_MS + 1000)
    assert await ids(server, "recent") == []


async def test_a_crowd_shares_a_read_but_never_one_that_began_before_it_asked():
    reads, began = [], asyncio.Event()

    async def read():
        reads.append(None)
        began.set()
        await asyncio.sleep(0.01)
        return len(reads)

    shared = SharedRead(read, pause_s=0)
    first = asyncio.create_task(shared.get())
    await began.wait()
    assert await asyncio.gather(first, *(shared.get() for _ in range(500))) == [1] + [2] * 500
