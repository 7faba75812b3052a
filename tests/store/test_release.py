"""A database and a backup that the release with schema 0018 wrote open whole, and play on."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest

from minearena.store.backup_file import BackupReader
from minearena.store.restore import restore
from tests.support.accounts import call, log_in, whoami
from tests.support.clock import MovableClock
from tests.support.duels import queue, rating, start
from tests.support.expiry import DAY, stored_players, sweep_after
from tests.support.player import Player
from tests.support.servers import LoopServer
from tests.support.tournaments import Event

RECORDED = Path(__file__).parent / "release_0018"
DOWNTIME_MS = 60_000
OF_THE_MOMENT = {"now", "online", "day_ends_in_ms", "week_ends_in_ms"}
# The lessons' examples come from the code, and nobody stored them.
NOT_STORED = OF_THE_MOMENT | {"example"}


def unzipped(name):
    return gzip.decompress((RECORDED / name).read_bytes()).decode()


async def load_dump(database_url):
    if database_url.startswith("postgres"):
        connection = await asyncpg.connect(database_url)
        await connection.execute(unzipped("postgres.sql.gz"))
        await connection.close()
        return "postgres"
    with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as connection:
        connection.executescript(unzipped("sqlite.sql.gz"))
    return "sqlite"


async def restore_the_other_kind(database):
    kind = "sqlite" if database.is_postgres else "postgres"
    with (RECORDED / f"{kind}.backup").open("rb") as file:
        await restore(database, BackupReader(file))
    return kind


@pytest.fixture(params=["database", "backup"])
async def upgraded(request, stack, workers, no_tracebacks):
    """Today's server on the old data, and what the release said just before it stopped."""
    database_url, redis_url = stack
    server = LoopServer(database_url, workers, MovableClock(), redis_url=redis_url)
    if request.param == "database":
        kind = await load_dump(database_url)
    else:
        kind = await restore_the_other_kind(server.database)
    facts = json.loads(unzipped(f"{kind}.json.gz"))
    server.clock.advance_to(facts["now_ms"] + DOWNTIME_MS)
    async with server:
        yield server, facts


def losses(before, after, path):
    """What an answer no longer says. It may say more."""
    if isinstance(before, dict) and isinstance(after, dict):
        pairs = [
            (key, before[key], after.get(key, "<missing>")) for key in before.keys() - NOT_STORED
        ]
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        pairs = zip(range(len(before)), before, after, strict=True)
    else:
        return [] if before == after else [f"{path}: {before!r} is now {after!r}"]
    return [loss for key, old, new in pairs for loss in losses(old, new, f"{path}.{key}")]


async def check_pages(server, facts, winner):
    lost = []
    for path, before in facts["answers"].items():
        lost += losses(before, await server.get(f"/api/v1/{path}", winner), path)
    assert not lost, "\n".join(lost)


async def check_finished_maps(server, facts):
    """The release kept none, but the moves say who opened each cell first."""
    replays = {path: each for path, each in facts["answers"].items() if path.endswith("/replay")}
    assert replays
    for path, replay in replays.items():
        expected = {(x, y): [value, None] for x, y, value in replay["opening"]}
        for step in replay["steps"]:
            for x, y, value in step.get("cells", []):
                if value != "mine":
                    expected.setdefault((x, y), [value, replay["players"][step["click"][0]]["id"]])
        for address in (path, path.removesuffix("/replay")):
            common = (await server.get(f"/api/v1/{address}"))["common"]
            assert {(x, y): rest for x, y, *rest in common} == expected


async def check_logins(server, facts, players):
    for player in players.values():
        assert (await whoami(server, player))["id"] == player.id
    winner = players["winner"]
    by_cookie = await server.http.get(
        "/api/v1/me", headers={"Cookie": f"minearena_token={winner.token}"}
    )
    assert by_cookie.json()["player"]["id"] == winner.id
    assert (await log_in(server, "Veteran", facts["password"])).id == winner.id


async def finish_the_race(server, before, racer, rival):
    for player in (racer, rival):
        await player.connect()
        await player.join(before["room"])
    assert losses({key: before[key] for key in ("game", "n", "board")}, racer.snapshot, "") == []
    await racer.clear(await server.mines(racer.room))
    await rival.send("resign")
    assert (await racer.expect("result"))["standings"][0]["player"] == racer.id


async def finish_the_tournament(event, leader, chaser):
    await event.play(await leader.connect(), await chaser.connect())
    event.server.clock.advance(30 * 60_000)
    await event.reaches("finished")
    assert await event.table() == [("Leader", 4), ("Chaser", 0)]


async def play_a_rated_duel(server, winner, loser):
    before = await rating(server, winner)
    for player in (winner, loser):
        await queue(await player.connect())
    for player in (winner, loser):
        await player.expect("snapshot", phase="countdown")
    await start(server, [winner, loser])
    await loser.send("resign")
    await winner.expect("result")
    after = await rating(server, winner)
    assert (after["games"], after["rating"] > before["rating"]) == (before["games"] + 1, True)


async def test_all_that_the_release_stored_is_there_and_goes_on(upgraded):
    server, facts = upgraded
    players = {role: Player(server, each, each["token"]) for role, each in facts["players"].items()}
    bare, winner = players.pop("bare"), players["winner"]
    await check_pages(server, facts, winner)
    await check_finished_maps(server, facts)
    await check_logins(server, facts, players)
    await finish_the_race(server, facts["race"], players["racer"], players["rival"])
    running = Event(server, winner, facts["running"])
    await finish_the_tournament(running, players["leader"], players["chaser"])
    await play_a_rated_duel(server, winner, players["loser"])
    recovery = {"name": "Veteran", "code": facts["recovery_code"], "password": "a new password"}
    assert (await call(server, "recover", **recovery)).is_success

    everyone = await stored_players(server)
    await sweep_after(server, 90 * DAY)
    assert await stored_players(server) == everyone
    await sweep_after(server, 2 * DAY)
    assert everyone - await stored_players(server) == {bare.id}
