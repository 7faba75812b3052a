"""What must hold in every mode, whichever feature brought it."""

import json

import pytest

from minearena.store.games import find_game
from tests.across.modes import every_game, practice_race
from tests.support import challenges
from tests.support.servers import LoopServer

OWN_ROOMS = {"solo", "puzzle", "crossing"}
ONE_BOARD = {"shared", "contest", "flags"}
STAY_SECRET = {"daily", "daily puzzle", "sealed"}
WITH_HINTS = {"puzzle", "archive", "challenge", "practice", "practice of a file", "strict race"}
# Each request, and the games under way in which it makes sense.
REQUESTS = [
    ({"type": "hint"}, WITH_HINTS),
    ({"type": "restart"}, OWN_ROOMS),
    ({"type": "add_bot"}, set()),
    ({"type": "settings", "hints": True}, OWN_ROOMS),
    ({"type": "settings", "mode": "daily"}, set()),
    ({"type": "settings", "mode": "flags"}, set()),
    ({"type": "kick", "player": "nobody"}, set()),
    ({"type": "cursor", "x": 0, "y": 0}, ONE_BOARD),
    ({"type": "move", "n": 1, "action": "bomb", "x": 0, "y": 0}, {"flags"}),
    ({"type": "move", "n": 1, "action": "open", "x": 200, "y": 0}, set()),
]
OF_A_GAME = ["replay", "review", "odds", "export?format=json", "export?format=mbf"]


@pytest.fixture
async def server(sqlite_url, workers, no_tracebacks):
    """With no limit on how many players one address brings."""
    async with LoopServer(sqlite_url, workers, address_limits=False) as started:
        yield started


def position(snapshot):
    return {key: value for key, value in snapshot.items() if key not in ("clock", "players")}


async def refuse_nonsense(name, player):
    before = position(player.snapshot)
    for request, sensible_in in REQUESTS:
        if name not in sensible_in:
            await player.socket.send(json.dumps(request))
            refusal = await player.expect("error")
            assert refusal["code"] != "internal", (name, request)
            has_no_host = refusal["code"] == "not_host"
            assert not has_no_host or "no host" in refusal["message"], (name, request)
    await player.socket.close()
    assert position(await player.rejoin()) == before, name


async def keep_the_secret(server, name, player):
    """From the player, and from a spectator, who sees cells only where the board is common."""
    async with server.database.read() as connection:
        seed = (await find_game(connection, player.game)).seed
    for path in OF_A_GAME:
        answer = await server.http.get(f"/api/v1/games/{player.game}/{path}")
        assert answer.json()["error"]["code"] == "board_secret", (name, path)
    assert (await challenges.ask_for_link(server, player)).json()["error"]["code"] == "board_secret"
    watcher = await server.player("Watcher")
    assert (await watcher.refused("practice", game=player.game))["code"] == "board_secret", name
    if name == "sealed":
        assert (await watcher.refused("join", room=player.room))["code"] == "no_such_room"
    else:
        await watcher.join(player.room, watch=True)
    assert name in ONE_BOARD or not watcher.cells, name
    paths = [f"games/{player.game}", f"players/{player.id}/games", "watch", "me/export", "daily"]
    told = [await server.get(f"/api/v1/{path}", player) for path in paths]
    assert seed not in json.dumps([told, player.seen, watcher.seen]), name
    await watcher.socket.close()


async def test_every_mode_refuses_nonsense_keeps_its_secret_and_survives_a_restart(server):
    games = await every_game(server)
    before = {}
    for name, (player, *_) in games.items():
        await refuse_nonsense(name, player)
        await keep_the_secret(server, name, player)
        closed = [(x, y) for x in range(5) for y in range(2) if (x, y) not in player.cells]
        await player.move("flag", *(closed or [(0, 0)])[0])
        await player.socket.close()
        before[name] = position(await player.rejoin()) | {"spectators": 0}

    await server.restart()

    for name, (player, *rivals) in games.items():
        assert position(await player.rejoin()) == before[name], name
        for rival in rivals:
            await rival.rejoin()
        await player.send("resign")
        if rivals and name not in ("duel", "flags"):
            await rivals[0].send("resign")
        result = await player.expect("result")
        assert ("seed" in result) != (name in STAY_SECRET), name
        for path in ["", *(f"/{path}" for path in OF_A_GAME)]:
            query = {"player": player.id} if "export" in path else {}
            url = server.http.base_url.join(f"/api/v1/games/{player.game}{path}")
            answer = await server.http.get(url.copy_merge_params(query))
            assert answer.status_code < 500, (name, path)
            assert not (path and name in STAY_SECRET and answer.is_success), (name, path)


@pytest.mark.parametrize(
    ("mode", "size"),
    [
        ("crossing-race", {"width": 15, "height": 9, "mines": 20, "no_guess": True}),
        ("flags", {"width": 16, "height": 16, "mines": 51, "no_guess": False}),
    ],
)
async def test_a_practice_board_does_not_follow_its_room_into_another_game(embedded, mode, size):
    first, second = await embedded.game(**size)
    await first.send("resign")
    await second.send("resign")
    await first.expect("result")
    host, friend = await practice_race(embedded, first.game)
    await host.send("settings", mode=mode)
    await friend.expect("room", where=lambda room: room["settings"]["mode"] == mode)
    await embedded.start_game([host, friend])
    assert not host.snapshot["settings"]["typed_seed"]
    assert host.snapshot["commitment"] != first.snapshot["commitment"]
