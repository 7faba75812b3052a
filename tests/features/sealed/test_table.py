import json

from minearena.features.sealed import standings
from tests.support import moderation
from tests.support.accounts import PASSWORD, call, refusal, register, tables_holding
from tests.support.people import follow, step
from tests.support.sealed import begin, give_up, make_race, page, play_through


async def ghosts(player, race):
    return await player.server.get(f"/api/v1/sealed/{race}/ghosts", player)


async def listed(viewer, race):
    """The names on the table, which the ghosts must agree with."""
    names = [entry["player"]["name"] for entry in (await page(viewer.server, race))["entries"]]
    assert [ghost["player"]["name"] for ghost in (await ghosts(viewer, race))["ghosts"]] == names
    return names


async def test_a_ghost_is_ten_whole_seconds_and_only_for_one_who_has_begun(server):
    first, second = await server.player("First"), await server.player("Second")
    race = await make_race(first, level="intermediate")
    await begin(first, race)
    given, progress = len(first.cells), []
    for count, cell in enumerate(first.safe_cells(await server.mines(first.room)), start=1):
        server.clock.advance(100_000)
        await first.move("open", *cell)
        progress.append((count, len(first.cells) - given))
    await first.expect("result")

    path = f"sealed/{race}/ghosts"
    assert refusal(await call(server, path, second, method="GET")) == (403, "forbidden")
    await begin(second, race)
    pace = await ghosts(second, race)
    (ghost,) = pace["ghosts"]
    moves = [
        next(count for count, opened in progress if 10 * opened >= leg * (216 - given))
        for leg in range(1, 11)
    ]
    assert [second // 100 for second in ghost["splits_s"]] == moves
    assert (pace["given"], pace["legs"]) == (given, 10)
    assert set(ghost) == {"rank", "player", "state", "played_ms", "splits_s"}
    assert (await ghosts(first, race))["ghosts"] == []


async def test_a_long_table_gives_ghosts_from_its_best_to_its_last(embedded, monkeypatch):
    monkeypatch.setattr(standings, "MAX_GHOSTS", 3)
    viewer = await embedded.player("Viewer")
    race = await make_race(viewer)
    for place in range(1, 6):
        await play_through(await embedded.player(f"Rival {place}"), race, place * 60_000)
    await give_up(viewer, race)
    assert [ghost["rank"] for ghost in (await ghosts(viewer, race))["ghosts"]] == [1, 3, 5]
    last_page = await page(embedded, race, viewer, page=3, page_size=2)
    assert ([entry["rank"] for entry in last_page["entries"]], last_page["total"]) == ([5, 6], 6)
    assert (await page(embedded, race, page=9))["total"] == 6


async def test_holds_voids_and_bans_follow_through(server):
    warden = await moderation.moderator(server)
    fast, slow, viewer = [await server.player(name) for name in ("Fast", "Slow", "Viewer")]
    race = await make_race(fast)
    await play_through(fast, race, 30_000)
    await play_through(slow, race, 90_000)
    await begin(viewer, race)
    await follow(viewer, (await page(server, race))["topic"])

    await moderation.mark(server, fast, fast.game)
    await viewer.expect("changed")
    assert await listed(viewer, race) == ["Slow"]
    assert (await page(server, race, fast))["attempt"]["held"] == "luck"
    await moderation.release(warden, fast, fast.game)
    assert await listed(viewer, race) == ["Fast", "Slow"]

    await moderation.act(warden, f"games/{fast.game}/void")
    assert await listed(viewer, race) == ["Slow"]
    assert (await page(server, race, fast))["attempt"]["void"]
    assert (await fast.refused("sealed", id=race))["code"] == "already_played"

    await moderation.act(warden, f"players/{slow.id}/ban", hours=24)
    assert await listed(viewer, race) == []
    assert (await page(server, race))["leaders"] == []


async def test_a_clear_faster_than_any_hand_is_held(embedded):
    script = await embedded.player("Script")
    race = await make_race(script, level="expert")
    await begin(script, race)
    await script.clear_at_once(await embedded.mines(script.room))
    await script.expect("result")
    table = await page(embedded, race, script)
    assert (table["entries"], table["attempt"]["held"]) == ([], "speed")


async def test_a_race_is_exported_and_outlives_its_deleted_host(server):
    host, friend = await (await register(server)).connect(), await server.player("Friend")
    race = await make_race(host)
    await play_through(host, race)
    await give_up(friend, race)
    export = await server.get("/api/v1/me/export", host)
    assert [made["id"] for made in export["sealed_races"]] == [race]
    assert [tried["game_id"] for tried in export["sealed_attempts"]] == [host.game]

    await step(host, "POST", "me/delete", password=PASSWORD)
    table = await page(server, race)
    assert (table["host"], table["total"]) == (None, 1)
    assert host.id not in json.dumps(table)
    assert not {"sealed_races", "sealed_attempts"} & await tables_holding(server, host.id)
