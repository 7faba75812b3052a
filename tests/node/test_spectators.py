"""Spectators on two nodes: what they are sent is encoded once, crosses once, and waits for none."""

import asyncio
import json
import signal
import time
from collections import Counter

import pytest
from sqlalchemy import text

from minearena.engine.protocol import codec
from minearena.features.chat import delivery as chat_delivery
from minearena.node import fanout, peers
from minearena.node.redis_bus import RedisBus
from minearena.rooms.audience import COALESCE_MS
from minearena.rooms.snapshots import SMALL_ROOM
from minearena.web.connections import server as connections
from minearena.web.connections.websocket import GameSocket
from tests.node.test_relay import cut_subscriptions
from tests.support.casters import appoint
from tests.support.player import eventually
from tests.support.servers import LoopServer, ServerProcess
from tests.support.tournaments import account, create

CROWD = SMALL_ROOM + 4
# Its first click opens thousands of cells, which is about 80 KB for a spectator.
SPARSE = {"width": 60, "height": 60, "mines": 180, "no_guess": False}


@pytest.fixture
async def other(deployed, postgres_url, redis_url, workers):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as node:
        yield node


class Traffic:
    """Every message that this process's nodes encode, and every packet that they publish."""

    def __init__(self):
        self.texts, self.packets = [], []

    def clear(self):
        self.texts.clear()
        self.packets.clear()

    def encoded(self, kind, **fields):
        wanted = {"type": kind, **fields}.items()
        return [text for text in self.texts if wanted <= json.loads(text).items()]

    def crossings(self, text):
        return sum(packet.count(codec._text_frame(text)) for packet in self.packets)


@pytest.fixture
def traffic(monkeypatch):
    noted, encode, publish = Traffic(), codec._encode, RedisBus.publish

    def encode_and_note(message):
        noted.texts.append(encode(message))
        return noted.texts[-1]

    def publish_and_note(bus, channel, packet):
        noted.packets.append(packet)
        publish(bus, channel, packet)

    monkeypatch.setattr(codec, "_encode", encode_and_note)
    monkeypatch.setattr(RedisBus, "publish", publish_and_note)
    return noted


async def crowd_of(servers, room, count=CROWD):
    watchers = [await servers[number % len(servers)].player("Fan") for number in range(count)]
    await asyncio.gather(*(watcher.join(room, watch=True) for watcher in watchers))
    return watchers


def ground_of(watcher):
    """Since the last snapshot. No cell may come twice, as older news after a snapshot would."""
    cells = []
    for message in watcher.seen:
        if message["type"] == "snapshot":
            cells = []
        cells += [(x, y) for x, y, _, _ in message.get("common", [])]
    assert len(cells) == len(set(cells))
    return set(cells)


async def see_the_ground(watchers, racers):
    ground = set.intersection(*(set(racer.cells) for racer in racers))
    for watcher in watchers:
        while ground_of(watcher) != ground:
            await watcher.receive()


async def all_open(racers, cells):
    for cell in cells:
        for racer in racers:
            await racer.move("open", *cell)


def of_kind(watcher, kind):
    return [message for message in watcher.seen if message["type"] == kind]


async def test_a_whole_race_is_encoded_once_and_crosses_once(deployed, other, traffic):
    racers = await deployed.lobby(level="intermediate")
    watchers = await crowd_of([deployed, other], racers[0].room)
    traffic.clear()
    await deployed.start_game(racers)
    await all_open(racers, racers[0].safe_cells(await deployed.mines(racers[0].room))[:6])
    await see_the_ground(watchers, racers)
    assert len(traffic.encoded("common")) == 6
    for racer in racers:
        await racer.send("resign")

    for watcher in watchers:
        await watcher.expect("result")
        snapshots = of_kind(watcher, "snapshot")
        assert [each["phase"] for each in snapshots] == [
            "lobby",
            "countdown",
            "playing",
            "finished",
        ]
        assert {(each["you"], each["seated"]) for each in snapshots} == {(watcher.id, False)}
    shared = [
        *traffic.encoded("snapshot", seated=False),
        *traffic.encoded("common")[:6],
        *traffic.encoded("result"),
    ]
    assert [traffic.crossings(text) for text in shared] == [1] * (3 + 6 + 1)
    # Some are overtaken by the next, and never leave.
    counts = traffic.encoded("progress")
    assert len(counts) == len(set(counts))
    assert max(map(traffic.crossings, counts)) == 1


async def test_a_move_costs_one_packet_however_many_watch(deployed, other, traffic):
    racers = await deployed.game(level="intermediate")
    watchers = await crowd_of([other], racers[0].room)
    cell = racers[0].safe_cells(await deployed.mines(racers[0].room))[0]
    traffic.clear()
    await all_open(racers, [cell])
    await see_the_ground(watchers, racers)
    assert sum(b'"type":"common"' in packet for packet in traffic.packets) == 1


async def test_those_who_come_and_go_in_mid_race_miss_nothing(deployed, other, traffic):
    racers = await deployed.game(level="expert")
    room = racers[0].room
    cells = racers[0].safe_cells(await deployed.mines(room))[:12]
    watchers = await crowd_of([deployed, other], room)
    late = [await server.player("Late") for server in [deployed, other] * 6]
    traffic.clear()
    for number, (cell, comer) in enumerate(zip(cells, late, strict=True)):
        # Without `watch` they wait for a seat, and see the same.
        await comer.send("join", room=room, watch=number % 3 > 0)
        goer = watchers.pop(0)
        await goer.send("leave") if number % 4 > 1 else goer.drop()
        watchers.append(comer)
        await all_open(racers, [cell])

    await see_the_ground(watchers, racers)
    assert [len(of_kind(watcher, "snapshot")) for watcher in watchers] == [1] * CROWD
    assert [traffic.crossings(text) for text in traffic.encoded("common")] == [1] * len(cells)
    await racers[0].expect("room", spectators=CROWD - 4)


async def test_those_who_join_a_crowd_together_share_a_snapshot(deployed, other, traffic):
    host, _ = await deployed.game()
    await crowd_of([deployed], host.room)
    late = [await other.player("Late") for _ in range(CROWD)]
    traffic.clear()
    began_ms = deployed.clock.now()
    await asyncio.gather(*(watcher.join(host.room, watch=True) for watcher in late))
    rounds = 2 + (deployed.clock.now() - began_ms) // COALESCE_MS
    assert len(traffic.encoded("snapshot")) <= min(rounds, CROWD - 1)
    assert [watcher.snapshot["you"] for watcher in late] == [watcher.id for watcher in late]


async def test_a_line_of_chat_crosses_once(deployed, other, traffic, monkeypatch):
    monkeypatch.setattr(chat_delivery, "WRITES_AT_ONCE", 2)
    host, _ = await deployed.lobby()
    watchers = await crowd_of([deployed, other], host.room)
    await watchers[0].send("chat", text="Good luck")
    for watcher in [host, *watchers]:
        await watcher.expect("chat", text="Good luck")
    assert [traffic.crossings(text) for text in traffic.encoded("chat")] == [1]


async def test_a_name_that_looks_like_the_blank_is_left_alone(embedded):
    name = '"you":"------------"'
    host = await embedded.player(name)
    await host.create("race")
    watcher = await embedded.player("Fan")
    assert len(watcher.id) == name.count("-")
    snapshot = await watcher.join(host.room, watch=True)
    assert (snapshot["you"], snapshot["players"][0]["name"]) == (watcher.id, name)


async def test_casters_share_nothing_secret_with_the_crowd(deployed, other, traffic):
    event, caster = await create(deployed), await account(deployed, "Caster")
    await appoint(event, caster)
    racers = await event.enter("Host", "Friend")
    await event.do("start")
    await event.reaches("running")
    await event.begin(*racers)
    room = racers[0].room
    # Any node may have made the room.
    near, far = (deployed, other) if room in deployed.node.directory.rooms else (other, deployed)
    for racer in racers:
        await racer.rejoin(near)
    tabs = [await caster.second_tab(server) for server in (near, far, far)]
    watchers = await crowd_of([near, far], room)
    late = await far.player("Late")
    await asyncio.gather(*(viewer.join(room, watch=True) for viewer in [late, *tabs]))
    mines = await deployed.mines(room)
    traffic.clear()
    await racers[0].move("flag", *mines[0])
    await all_open(racers, racers[0].safe_cells(mines)[:1])

    await see_the_ground([*watchers, late, *tabs], racers)
    for tab in tabs:
        while len(of_kind(tab, "rival_move")) < 3:
            await tab.receive()
        assert len(tab.snapshot["boards"]) == 2
    for viewer in [*watchers, late, *racers]:
        await viewer.catch_up()
        assert not of_kind(viewer, "rival_move")
        assert "boards" not in viewer.snapshot
    for_onlookers = traffic.encoded("rival_move") + traffic.encoded("common")
    assert [traffic.crossings(text) for text in for_onlookers] == [1] * (3 + 1)


async def test_a_racer_who_is_out_shares_the_crowds_news(deployed, other, traffic):
    *racers, out = await deployed.game(players=3, level="intermediate")
    watchers = await crowd_of([deployed, other], out.room)
    await out.send("resign")
    await out.expect("common")
    traffic.clear()
    await all_open(racers, racers[0].safe_cells(await deployed.mines(out.room))[:3])
    await see_the_ground([*watchers, out], racers)
    assert [traffic.crossings(text) for text in traffic.encoded("common")] == [1] * 3
    assert not any(of_kind(racer, "common") for racer in racers)


async def test_no_spectator_hears_of_a_move_before_it_is_stored(deployed, other):
    racers = await deployed.game(level="intermediate")
    room = racers[0].room
    watchers = await crowd_of([deployed, other], room)
    late = await other.player("Late")
    cell = racers[0].safe_cells(await deployed.mines(room))[0]
    async with deployed.database.write() as connection:
        await connection.execute(text("LOCK TABLE journal"))
        for racer in racers:
            await racer.send_move("open", *cell)
            await racer.catch_up()
        await late.send("join", room=room, watch=True)
        await asyncio.sleep(5 * COALESCE_MS / 1000)
        for watcher in [*watchers, late]:
            assert {message["type"] for message in await watcher.catch_up()} <= {"room"}
    for racer in racers:
        await racer.expect("reveal")
    await see_the_ground([*watchers, late], racers)


async def test_a_crowd_goes_on_from_a_snapshot_after_a_break_in_redis(
    deployed, other, redis_url, traffic, monkeypatch
):
    monkeypatch.setattr(peers, "PULSE_S", 0.4)
    racers = await deployed.game(level="intermediate")
    near = await crowd_of([deployed], racers[0].room)
    far = await crowd_of([other], racers[0].room)
    cells = racers[0].safe_cells(await deployed.mines(racers[0].room))
    await cut_subscriptions(redis_url)
    await all_open(racers, cells[:3])
    for watcher in far:
        await watcher.expect("snapshot")
    await see_the_ground(near + far, racers)

    traffic.clear()
    await all_open(racers, cells[3:6])
    await see_the_ground(near + far, racers)
    assert [traffic.crossings(text) for text in traffic.encoded("common")] == [1] * 3
    assert {len(of_kind(watcher, "snapshot")) for watcher in near} == {1}


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["drain", "death"])
async def test_a_crowd_follows_its_room_to_a_new_owner(
    deployed, other, postgres_url, redis_url, traffic, how
):
    async with ServerProcess(postgres_url, redis_url) as owner:
        racers = await owner.game(level="intermediate")
        room = racers[0].room
        watchers = await crowd_of([deployed, other], room)
        cells = racers[0].safe_cells(await owner.mines(room))
        await all_open(racers, cells[:2])
        await owner.stop(how)
    for watcher in watchers:
        await watcher.expect("snapshot")
    for racer in racers:
        await racer.rejoin(deployed)
    await see_the_ground(watchers, racers)

    traffic.clear()
    await all_open(racers, cells[2:5])
    await see_the_ground(watchers, racers)
    assert [traffic.crossings(text) for text in traffic.encoded("common")] == [1] * 3


async def test_a_racer_is_answered_between_the_writes_to_a_crowd(embedded, monkeypatch):
    racers = await embedded.game(level="intermediate")
    watchers = await crowd_of([embedded], racers[0].room)
    mines = await embedded.mines(racers[0].room)
    order, write, run = [], GameSocket.write, fanout.Fanout._run

    def write_slowly(socket, frames):
        if b'"type":"common"' in frames:
            order.append("spectator")
            end_s = time.perf_counter() + fanout.SLICE_S
            while time.perf_counter() < end_s:
                pass
        elif b'"flagged"' in frames:
            order.append("racer")
        write(socket, frames)

    def run_and_note(self):
        order.append("slice")
        run(self)

    monkeypatch.setattr(GameSocket, "write", write_slowly)
    monkeypatch.setattr(fanout.Fanout, "_run", run_and_note)
    monkeypatch.setattr(fanout, "PAUSE_S", 0.1)
    await all_open(racers, racers[0].safe_cells(mines)[:1])
    await racers[0].move("flag", *mines[0])
    await see_the_ground(watchers, racers)
    assert "spectator spectator" not in " ".join(order)
    assert "spectator" in order[order.index("racer") :]


@pytest.fixture
def server_side(monkeypatch):
    """Gives the server's end of a player's socket."""
    by_port, connection_made = {}, GameSocket.connection_made

    def note(socket, transport):
        by_port[transport.get_extra_info("peername")[1]] = socket
        connection_made(socket, transport)

    monkeypatch.setattr(GameSocket, "connection_made", note)
    return lambda player: by_port[player.socket.local_address[1]]


async def play_another(player):
    await player.send("restart")
    await player.expect("snapshot", phase="playing")
    await player.move("open", 30, 30)


async def play_until_stalled(player, socket):
    for games in range(1, 60):
        await play_another(player)
        if socket.on_drained is not None:
            return games
    raise AssertionError("The socket never filled.")


@pytest.mark.parametrize("relayed", [False, True], ids=["at the owner", "relayed"])
async def test_one_who_stops_reading_holds_nobody_up_and_then_skips_ahead(
    server_side, deployed, other, relayed
):
    node = other if relayed else deployed
    player = await deployed.player("Solo")
    await player.create("solo", **SPARSE)
    await player.rejoin(node)
    slow, quick = await crowd_of([node], player.room, 2)
    slow.socket.transport.pause_reading()
    games = await play_until_stalled(player, server_side(slow))

    backlog = server_side(slow).backlog
    for _ in range(3):
        await play_another(player)
    await quick.expect("snapshot", game=player.game)
    await see_the_ground([quick], [player])
    assert server_side(slow).backlog <= backlog < 3 * fanout.MAX_BACKLOG_BYTES
    assert len({each["game"] for each in of_kind(quick, "snapshot")}) == 1 + games + 3

    slow.socket.transport.resume_reading()
    await slow.expect("snapshot", game=player.game)
    assert ground_of(slow) == set(player.cells)
    assert len({each["game"] for each in of_kind(slow, "snapshot")}) <= 1 + games + 1
    await play_another(player)
    await slow.expect("snapshot", game=player.game)
    await see_the_ground([slow], [player])


async def test_one_who_never_reads_again_is_dropped(
    deployed, postgres_url, redis_url, workers, monkeypatch
):
    monkeypatch.setattr(connections, "PING_INTERVAL_S", 1.5)
    player = await deployed.player("Solo")
    await player.create("solo", **SPARSE)
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:
        (slow,) = await crowd_of([other], player.room, 1)
        room = deployed.node.directory.rooms[player.room]
        slow.socket.transport.pause_reading()
        for _ in range(12):
            await play_another(player)

        async def is_gone():
            return len(room.listeners()) == 1

        await eventually(is_gone)


async def test_a_node_with_more_spectators_than_it_can_serve_lets_them_skip(embedded, monkeypatch):
    racers = await embedded.game(level="expert")
    watchers = await crowd_of([embedded], racers[0].room, 2)
    cells = racers[0].safe_cells(await embedded.mines(racers[0].room))
    monkeypatch.setattr(fanout, "MAX_BULLETINS", 5)
    with monkeypatch.context() as overload:
        overload.setattr(fanout, "SLICE_S", 0)
        await all_open(racers, cells[:10])
    await see_the_ground(watchers, racers)
    for watcher in watchers:
        kinds = Counter(message["type"] for message in watcher.seen)
        assert kinds["snapshot"] == 2
        assert kinds["common"] < 5
