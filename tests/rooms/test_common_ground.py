"""The common ground, and the casters' view, over real sockets."""

import json

import pytest

from minearena.engine.match.configure import default_settings
from minearena.engine.protocol.outgoing import PlayerName
from minearena.names import FORMER_PLAYER
from minearena.rooms.audience import FEW_ONLOOKERS
from minearena.rooms.roster import Roster
from minearena.sdk.view import decode
from tests.support.casters import appoint
from tests.support.servers import LoopServer
from tests.support.tournaments import account, create


def as_map(cells):
    return {(x, y): (value, first) for x, y, value, first in cells}


def common_of(viewer):
    """What their last snapshot and the messages since add up to."""
    cells = []
    for message in viewer.seen:
        if message["type"] == "snapshot":
            cells = list(message.get("common", []))
        elif message["type"] == "common":
            cells += message["common"]
    assert len(as_map(cells)) == len(cells)
    return as_map(cells)


async def learns(viewer, expected):
    while len(common_of(viewer)) < len(expected):
        await viewer.receive()
    assert common_of(viewer) == expected


async def watcher_of(server, room, name="Watcher"):
    watcher = await server.player(name)
    await watcher.join(room, watch=True)
    return watcher


def opening_of(racer):
    return {cell: (value, None) for cell, value in racer.cells.items()}


async def opens(racer, cell):
    reveal = await racer.move("open", *cell)
    return {(x, y): (value, racer.id) for x, y, value in reveal["cells"]}


def types_seen(viewer):
    return {message["type"] for message in viewer.seen}


@pytest.mark.parametrize("others", [0, FEW_ONLOOKERS])
async def test_a_cell_shows_once_every_racer_has_opened_it(embedded, others):
    host, friend = await embedded.game(level="intermediate")
    mines, opening = await embedded.mines(host.room), opening_of(host)
    for _ in range(others):
        await (await friend.second_tab()).join(host.room, watch=True)
    tab, waiting = await friend.second_tab(), await embedded.player("Late")
    await tab.join(host.room, watch=True)
    await waiting.join(host.room)
    assert common_of(tab) == common_of(waiting) == opening

    shared, private = host.safe_cells(mines)[:2]
    by_host = await opens(host, shared)
    await opens(host, private)
    await host.move("flag", *mines[0])
    await host.move("open", *mines[1])
    await opens(friend, shared)

    late = await watcher_of(embedded, host.room)
    for viewer in (tab, waiting, late):
        await learns(viewer, opening | by_host)
    for racer in (host, friend):
        await racer.catch_up()
        assert not any({"common", "history"} & message.keys() for message in racer.seen)


async def test_a_disconnected_racer_holds_it_back_until_they_resign(embedded):
    host, friend, third = await embedded.game(players=3, level="intermediate", on_mine="out")
    mines, opening = await embedded.mines(host.room), opening_of(host)
    watcher = await watcher_of(embedded, host.room)
    friend.drop()
    await host.expect("room", lambda room: not room["players"][1]["online"])
    by_host = await opens(host, host.safe_cells(mines)[0])

    await third.move("open", *mines[0])
    await learns(third, opening)
    assert common_of(await watcher_of(embedded, host.room)) == opening

    assert "common" not in await friend.rejoin()
    await friend.send("resign")
    for viewer in (watcher, friend, third):
        await learns(viewer, opening | by_host)
    by_host |= await opens(host, host.safe_cells(mines)[0])
    for viewer in (watcher, friend, third):
        await learns(viewer, opening | by_host)
    assert as_map((await third.join(host.room))["common"]) == opening | by_host


async def test_the_map_and_the_history_outlive_a_restart(server):
    host, friend = await server.game(level="intermediate")
    mines, opening = await server.mines(host.room), opening_of(host)
    one, two, three = host.safe_cells(mines)[:3]
    expected = opening | await opens(friend, one)
    await opens(host, one)
    expected |= await opens(host, two)
    await opens(friend, two)
    server.clock.advance(1000)
    hosts_alone = await opens(host, three)
    frozen = (await friend.move("open", *mines[0]))["status"]["frozen_until_ms"]
    before = (await watcher_of(server, host.room)).snapshot
    assert as_map(before["common"]) == expected
    assert before["history"][friend.id]["freezes"] == [[frozen - 3000, frozen]]
    counts = before["history"][host.id]["opened"]
    assert (counts[0], counts[-1][1]) == ([0, len(opening)], len(host.cells))

    await server.restart()
    watcher = await watcher_of(server, host.room)
    for field in ("common", "history"):
        assert watcher.snapshot[field] == before[field]

    for racer in (host, friend):
        await racer.rejoin()
        await racer.send("resign")
    result = await watcher.expect("result")
    page = f"/api/v1/games/{result['game']}"
    for holder in (watcher.snapshot, result, await server.get(page)):
        assert as_map(holder["common"]) == expected | hosts_alone
    assert (await server.get(f"{page}/replay"))["common"] == result["common"]


async def test_the_largest_map_reaches_a_spectator_once(embedded):
    racers = await embedded.game(width=100, height=100, mines=400, no_guess=False)
    watcher = await watcher_of(embedded, racers[0].room)
    mines = await embedded.mines(racers[0].room)
    expected = opening_of(racers[0])
    for _ in range(3):
        expected |= await opens(racers[0], racers[0].safe_cells(mines)[0])
    assert len(expected) > 9000
    for racer in reversed(racers):
        await racer.send("resign")
    assert as_map((await watcher.expect("result"))["common"]) == expected
    embedded.clock.advance(1000)
    assert not any("common" in message for message in await watcher.catch_up())


async def test_a_solo_game_shows_from_its_first_click_to_the_next_game(embedded):
    player = await embedded.player("Solo")
    await player.create("solo", level="expert")
    if player.snapshot["phase"] != "playing":
        await player.expect("snapshot", phase="playing")
    watcher = await watcher_of(embedded, player.room)
    assert watcher.snapshot["common"] == []
    await learns(watcher, await opens(player, (4, 4)))
    await player.send("restart")
    assert (await watcher.expect("snapshot", phase="playing"))["common"] == []


@pytest.mark.parametrize("mode", ["solo", "race"])
async def test_practice_shows_nobody_a_board_that_a_challenge_may_use(embedded, mode):
    host, friend = await embedded.game()
    mines = await embedded.mines(host.room)
    await friend.send("resign")
    await host.clear(mines)
    await host.send("practice", game=(await host.expect("result"))["game"], mode=mode)
    await host.expect("snapshot", lambda snapshot: snapshot["room"] != friend.room)
    racers = [host]
    if mode == "race":
        await friend.send("join", room=host.room)
        await friend.expect("snapshot", room=host.room)
        await embedded.start_game(racers := [host, friend])
    watcher = await watcher_of(embedded, host.room)
    for racer in racers:
        await opens(racer, racer.safe_cells(mines)[0])
        await watcher.expect("progress", player=racer.id)
    await watcher.catch_up()
    assert not any("common" in message for message in watcher.seen)


async def cast_race(server):
    """The caster and the two racers of a tournament's game that has just begun."""
    event, caster = await create(server), await account(server, "Caster")
    await appoint(event, caster)
    racers = await event.enter("Host", "Friend")
    await event.do("start")
    await event.reaches("running")
    await event.begin(*racers)
    return caster, *racers


async def test_a_caster_is_named_takes_no_seat_and_sees_every_board(embedded):
    caster, host, friend = await cast_race(embedded)
    await caster.connect()
    assert host.snapshot["casters"] == [{"id": caster.id, "name": "Caster", "guest": False}]
    assert not (await caster.join(host.room))["seated"]
    assert (await caster.refused("ready"))["code"] == "not_seated"
    watcher = await watcher_of(embedded, host.room)
    mines = await embedded.mines(host.room)

    assert caster.snapshot["boards"].keys() == {host.id, friend.id}
    await friend.move("flag", *mines[0])
    assert (await caster.expect("rival_move"))["flagged"] == [list(mines[0])]
    await host.clear(mines)
    embedded.clock.advance(host.snapshot["settings"]["grace_s"] * 1000)

    assert not (await watcher.expect("result"))["ranked"]
    await friend.expect("result")
    for viewer in (watcher, friend):
        assert "rival_move" not in types_seen(viewer)
        assert not any("boards" in message for message in viewer.seen)
    profile = await embedded.get(f"/api/v1/players/{host.id}")
    assert (profile["wins"], profile["best_times"]) == (1, [])


async def test_a_dismissed_caster_sees_no_more_than_a_spectator(embedded):
    caster, host, friend = await cast_race(embedded)
    await caster.connect()
    mines, opening = await embedded.mines(host.room), opening_of(host)
    assert "boards" in await caster.join(host.room, watch=True)

    embedded.node.directory.rooms[host.room].dismiss_caster(caster.id)
    assert "boards" not in await caster.expect("snapshot")
    assert (await host.expect("room", lambda room: "casters" not in room))["settings"]["cast"]
    cell = host.safe_cells(mines)[0]
    by_host = await opens(host, cell)
    await opens(friend, cell)
    await learns(caster, opening | by_host)
    assert "rival_move" not in types_seen(caster)


def test_whoever_has_a_seat_is_not_made_a_caster():
    racer = PlayerName("racer", "Racer", True)
    roster = Roster.arranged(default_settings("race"), [racer]).with_casters([racer])
    assert (roster.casters, roster.settings.cast) == ({}, False)


async def test_a_deleted_casters_name_is_forgotten(embedded):
    caster, host, _ = await cast_race(embedded)
    embedded.node.gateway.forget_name(caster.id)
    assert (await host.expect("room"))["casters"][0]["name"] == FORMER_PLAYER


async def test_each_audience_gets_its_own_view_on_another_node(
    deployed, postgres_url, redis_url, workers
):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:
        caster, host, friend = await cast_race(deployed)
        await caster.connect(other)
        mines, opening = await deployed.mines(host.room), opening_of(host)
        await caster.join(host.room, watch=True)
        crowd = [await watcher_of(other, host.room) for _ in range(FEW_ONLOOKERS + 1)]
        shared, private = host.safe_cells(mines)[:2]
        by_host = await opens(host, shared)
        await opens(host, private)
        await opens(friend, shared)

        await caster.expect("rival_move", player=friend.id)
        for viewer in (caster, *crowd):
            await learns(viewer, opening | by_host)
        assert not any("rival_move" in types_seen(viewer) for viewer in crowd)


async def test_the_sdk_reads_a_server_from_before_casters(embedded):
    (host,) = await embedded.lobby(players=1)
    del host.snapshot["settings"]["cast"]
    assert not decode(json.dumps(host.snapshot)).settings.cast


async def test_the_sdk_reads_what_a_racer_who_has_stopped_is_sent(embedded):
    host, _ = await embedded.game()
    await host.send("resign")
    await host.expect("common")
    await host.send("join", room=host.room)
    while not (snapshot := decode(await host.socket.recv())) or not hasattr(snapshot, "phase"):
        pass
    assert as_map(snapshot.common) == opening_of(host)
