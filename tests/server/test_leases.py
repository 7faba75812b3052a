"""The database's side of ownership, and rooms that lose their commit at an awkward moment."""

import asyncio

import asyncpg
import pytest
from sqlalchemy import text

from minearena.protocol.close_codes import CloseCode
from minearena.store import nodes, rooms
from tests.support.player import eventually

AGE_LEASES = text(f"UPDATE nodes SET beat_ms = beat_ms - {nodes.LEASE_MS + 1} WHERE id = 'old.1'")


async def retire_the_node(server):
    async with server.database.write() as connection:
        await nodes.retire(connection, await connection.scalar(text("SELECT id FROM nodes")))


async def test_a_lease_that_ran_out_is_void_even_before_anyone_retires_it(server):
    async with server.database.write() as connection:
        await nodes.register(connection, "old.1", "elsewhere", 0)
        await nodes.hold_lease(connection, "old.1")
        await connection.execute(AGE_LEASES)
        assert not await nodes.beat(connection, "old.1", 0)
        with pytest.raises(nodes.LeaseLostError):
            await nodes.hold_lease(connection, "old.1")


async def test_an_outage_counts_from_its_start_if_the_next_owner_fails_too(server):
    async with server.database.write() as connection:
        code = await rooms.insert_room(connection, "{}")
        for node, last_seen_ms in [("first.1", 1000), ("second.1", 9000)]:
            await nodes.register(connection, node, node, last_seen_ms)
            await rooms.claim_room(connection, code, node)
            await nodes.retire(connection, node)
        assert (await rooms.find_room(connection, code)).down_since_ms == 1000
        await rooms.delete_rooms(connection, [code])


async def test_an_outage_comes_off_the_clock_only_once(server):
    host, _ = await server.game()
    await server.restart()
    watcher = await server.player("Watcher")
    await watcher.join(host.room, watch=True)
    server.clock.advance(50_000)
    await server.restart()
    assert (await host.rejoin())["clock"]["elapsed_ms"] >= 50_000


async def test_a_node_frozen_in_the_middle_of_a_statement_is_still_retired(deployed, postgres_url):
    async with deployed.database.write() as connection:
        await nodes.register(connection, "old.1", "elsewhere", 0)
    frozen = await asyncpg.connect(postgres_url)
    await frozen.execute("BEGIN; SELECT FROM nodes WHERE id = 'old.1' FOR KEY SHARE")
    await frozen.prepare("SELECT 1")
    async with deployed.database.write() as connection:
        await connection.execute(AGE_LEASES)

    async def retired():
        async with deployed.database.read() as connection:
            return await connection.scalar(text("SELECT count(*) FROM nodes")) == 1

    await eventually(retired)
    frozen.terminate()


async def test_a_player_whose_leaving_was_not_saved_is_shown_the_room_again(embedded):
    _, friend = await embedded.lobby()
    await retire_the_node(embedded)
    await friend.send("leave")
    while (await friend.receive())["type"] != "snapshot":
        pass
    await friend.send("leave")
    await friend.expect("left")


async def test_when_two_tabs_are_brought_back_the_newer_keeps_the_seat(embedded):
    (older,) = await embedded.lobby(players=1)
    newer = await older.second_tab()
    await asyncio.sleep(0.01)
    await retire_the_node(embedded)
    await newer.join(older.room)
    assert await older.close_code() == CloseCode.SEAT_TAKEN
    await newer.send("ready")
    await newer.expect("room", where=lambda update: update["players"][0]["ready"])


async def test_a_game_begun_after_the_database_dropped_its_connections_is_not_interrupted(
    deployed, postgres_url
):
    earlier, _ = await deployed.game()
    await earlier.move("chord", 0, 0)
    admin = await asyncpg.connect(postgres_url)
    await admin.execute("""
        SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()
    """)
    beat_ms = await admin.fetchval("SELECT max(beat_ms) FROM nodes")

    async def beats_again():
        return await admin.fetchval("SELECT max(beat_ms) > $1 FROM nodes", beat_ms)

    await eventually(beats_again)
    await admin.close()
    host, _ = await deployed.game()
    await host.move("chord", 0, 0)
