"""Tournaments that were stored under schema 0018, with the places that it gave them."""

import json

import msgspec
import pytest
from sqlalchemy import column, insert, table

from minearena.engine.protocol.incoming import BoardRequest
from minearena.features.tournaments.proposal import game_settings
from minearena.store.database import Database, read_database_url
from minearena.store.migrate import migrate
from minearena.store.players import issue_token
from minearena.store.sanctions import FOREVER_MS
from tests.support.player import Player
from tests.support.servers import LoopServer
from tests.support.tournaments import Event

SETTINGS = msgspec.json.encode(
    game_settings(BoardRequest(level="beginner"), "knockout", public=True)
)
CUP = "c" * 12


def id_of(name):
    return name.ljust(12, "0")


async def add(connection, table_name, **row):
    await connection.execute(insert(table(table_name, *map(column, row))).values(row))


async def store_knockout(connection, state, field, games):
    """`field` is by seed. Each of `games` has its round, and an outcome for each player."""
    rules = {"format": "knockout", "best_of": 1, "elimination": False, "max_players": 256}
    common = {"title": "Cup", "public": True, "starts_ms": 0, "round": 1}
    row = {"id": CUP, "state": state, "settings": SETTINGS.decode()}
    await add(connection, "tournaments", **row, **rules, **common)
    for name, columns in field.items():
        row = {"id": id_of(name), "name": name, "created_ms": 0}
        await add(connection, "players", **row, banned_until_ms=columns.pop("banned_until_ms", 0))
    marks = {name: [] for name in field}
    for number, (round_number, outcomes) in enumerate(games):
        game = await store_game(connection, id_of(f"game{number}"), round_number, outcomes)
        for name, outcome in outcomes.items():
            marks[name].append([game, round_number, outcome, {"win": 1, "loss": 2}.get(outcome)])
    for seed, (name, columns) in enumerate(field.items(), start=1):
        wins = sum(mark[2] == "win" for mark in marks[name])
        row = {"tournament_id": CUP, "player_id": id_of(name), "seed": seed, "status": "active"}
        row |= {"marks": json.dumps(marks[name]), "free_since_ms": 0, "games": len(marks[name])}
        row |= {"lasted": 2 * columns.get("out_round", 500), "score": wins, "wins": wins}
        await add(connection, "tournament_entrants", **row | columns)


async def store_game(connection, game, round_number, outcomes):
    row = {"id": game, "settings": SETTINGS.decode(), "seed": "seed", "generator": 1}
    row |= {"players": json.dumps([id_of(name) for name in outcomes]), "interrupted": False}
    void = "annulled" in outcomes.values()
    await add(connection, "games", **row, started_ms=0, finished_ms=1, void=void)
    heat = {"id": game, "tournament_id": CUP, "round": round_number, "room": "ROOM22"}
    await add(connection, "tournament_heats", **heat, game_id=game, counted=True)
    for position, (name, outcome) in enumerate(outcomes.items()):
        row = {
            "game_id": game,
            "player_id": id_of(name),
            "position": position,
            "rank": position + 1,
        }
        row |= {"won": outcome == "win", "state": "unfinished", "played_ms": 9_000}
        row |= dict.fromkeys(["opened", "mistakes", "right_clicks", "chords"], 0)
        await add(connection, "results", **row, left_clicks=int(outcome != "absent"))
    return game


@pytest.fixture
async def released(stack):
    database = Database(read_database_url(stack[0]))
    await migrate(database, "0018")
    yield database
    await database.close()


SEMI_FINAL = (1, {"B": "win", "C": "loss"})
CASES = {
    "voided final": (
        {"A": {"out_round": 2}, "B": {"lasted": 3, "trophy": 2}, "C": {"out_round": 1}},
        [SEMI_FINAL, (2, {"B": "annulled", "A": "void"})],
        ("ABC", {1: "A"}),
    ),
    "walkover": (
        {"A": {}, "B": {"out_round": 2, "status": "paused", "trophy": 2}, "C": {"out_round": 1}},
        [SEMI_FINAL],
        ("ABC", {1: "A", 2: "B"}),
    ),
    "no-show": (
        {"A": {"out_round": 2}, "B": {"trophy": 1}, "C": {"out_round": 1}},
        [SEMI_FINAL, (2, {"B": "win", "A": "absent"})],
        ("BCA", {1: "B"}),
    ),
    "banned champion": (
        {
            "A": {"trophy": 1, "banned_until_ms": FOREVER_MS},
            "B": {"out_round": 2, "trophy": 2},
            "C": {"out_round": 1},
        },
        [SEMI_FINAL, (2, {"A": "win", "B": "loss"})],
        ("BC", {1: "B"}),
    ),
}


@pytest.mark.parametrize("case", CASES)
async def test_a_finished_knockout_gets_its_true_places(released, stack, workers, case):
    field, games, (order, podium) = CASES[case]
    async with released.write() as connection:
        copies = {name: dict(columns) for name, columns in field.items()}
        await store_knockout(connection, "finished", copies, games)
    async with LoopServer(stack[0], workers, redis_url=stack[1]) as server:
        event = Event(server, await server.guest("Visitor"), CUP)
        await event.until(lambda page: (page["tournament"]["winner"] or {}).get("name") == order[0])
        assert await event.order() == list(order)
        assert await event.podium() == podium


async def test_a_knockout_under_way_is_played_to_its_end(released, stack, workers):
    async with released.write() as connection:
        field = {"A": {}, "B": {}, "C": {"out_round": 1}}
        await store_knockout(connection, "running", field, [SEMI_FINAL])
        tokens = {name: await issue_token(connection, id_of(name), 0) for name in "AB"}
    async with LoopServer(stack[0], workers, redis_url=stack[1]) as server:
        finalists = [
            await Player(server, {"id": id_of(name), "name": name}, token).connect()
            for name, token in tokens.items()
        ]
        event = Event(server, finalists[0], CUP)
        await event.play(*finalists, wait_ms=0)
        await event.reaches("finished")
        assert await event.table("played") == [("A", True), ("B", True), ("C", True)]
        assert await event.podium() == {1: "A", 2: "B"}
