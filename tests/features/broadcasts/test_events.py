"""What a tournament and its ties have on air."""

import asyncio

import pytest
from sqlalchemy import Engine, delete
from sqlalchemy import event as sql_event

from minearena.store.tables import rooms
from minearena.web import shared_answers
from tests.support import club_events, tournaments
from tests.support.accounts import call, refusal
from tests.support.broadcasts import on_air, score_in


def is_live(broadcast):
    return broadcast["games"]


async def test_a_knockout_is_named_from_its_entries_to_its_podium(server):
    event = await tournaments.create(server, format="knockout", best_of=3)
    one, other = await event.enter("One", "Other")
    channel = f"t/{event.id}"
    before = await on_air(server, channel)
    assert [side["player"]["name"] for side in before["event"]["leaders"]] == ["One", "Other"]
    assert (before["event"]["state"], before["games"]) == ("scheduled", [])
    await event.do("start")
    first = await event.play(other, one)
    between = await on_air(server, channel, lambda now: now["recent"] and not now["games"])
    assert (between["recent"][0]["game"], between["recent"][0]["number"]) == (first, 1)

    mines = await event.begin(one, other)
    (game,) = (await on_air(server, channel, is_live))["games"]
    assert (game["room"], game["rounds_left"], game["number"]) == (one.room, 0, 2)
    assert score_in(game) == {"One": 0, "Other": 1}
    await one.move("flag", *mines[0])
    await other.clear(mines)
    after = await on_air(server, channel, lambda now: now["event"]["podium"])
    assert [medal["player"]["name"] for medal in after["event"]["podium"]] == ["Other"]
    assert [game["number"] for game in after["recent"]] == [2, 1]


async def test_a_game_that_can_decide_its_tie_comes_before_the_top_seeds(embedded):
    event, (_, second, third, _) = await tournaments.started(
        embedded, "Top", "Second", "Third", "Fourth", format="knockout", best_of=3
    )
    games = (await on_air(embedded, f"t/{event.id}", lambda now: len(now["games"]) == 2))["games"]
    assert [list(score_in(game)) for game in games] == [["Top", "Fourth"], ["Second", "Third"]]
    assert [(game["rounds_left"], game["started"]) for game in games] == [(1, False)] * 2
    await event.play(third, second, wait_ms=0)
    await event.attend(second, third)
    embedded.clock.advance(10_000)

    def has_second_game(now):
        return any(game["number"] == 2 for game in now["games"])

    games = (await on_air(embedded, f"t/{event.id}", has_second_game))["games"]
    assert [game["number"] for game in games] == [2, 1]


@pytest.mark.parametrize(("kind", "round_number"), [("arena", None), ("rounds", 1)])
async def test_other_formats_are_scored_in_points(server, kind, round_number):
    event, (one, other) = await tournaments.started(server, "One", "Other", format=kind)
    await event.play(one, other)
    (game,) = (await on_air(server, f"t/{event.id}", lambda now: now["recent"]))["recent"]
    assert (game["round"], game["number"]) == (round_number, None)
    assert score_in(game) == dict(await event.table())
    assert (await on_air(server, f"room/{one.room}"))["recent"] == [game]


async def test_a_rooms_address_follows_its_tie_and_keeps_a_link_secret(server):
    event, (one, other) = await tournaments.started(
        server, "One", "Other", format="knockout", best_of=3, public=False
    )
    await event.play(one, other)
    first_room = one.room
    await event.begin(one, other)
    async with server.database.write() as connection:
        await connection.execute(delete(rooms).filter_by(code=first_room))

    broadcast = await on_air(server, f"room/{first_room.lower()}", is_live)
    assert [game["room"] for game in broadcast["games"]] == [one.room]
    assert broadcast["event"]["title"] == "Club night"
    assert event.id not in str(broadcast)
    assert (await on_air(server, f"t/{event.id}"))["event"]["id"] == event.id


async def test_a_private_clubs_tournament_is_only_for_its_members(server):
    one, other, outsider = [await server.player(name) for name in ("One", "Other", "Outsider")]
    club = await club_events.club_of(server, one, other)
    event = await club_events.create_for(club, format="knockout")
    for player in (one, other):
        await event.do("join", player)
    await event.do("start")
    await event.begin(one, other)

    codes = {f"t/{event.id}": "no_such_tournament", f"room/{one.room}": "no_such_room"}
    for viewer in (None, outsider):
        # Each comes just after a member, whose answer is still kept.
        for channel, code in codes.items():
            await on_air(server, channel, is_live, club.owner)
            response = await call(server, f"broadcasts/{channel}", viewer, method="GET")
            assert refusal(response) == (404, code)
        await on_air(server, f"player/{one.id}", is_live, club.owner)
        unseen = await on_air(server, f"player/{one.id}", viewer=viewer)
        assert (unseen["event"], unseen["games"]) == (None, [])


async def test_a_crowd_costs_the_database_as_much_as_one_viewer(embedded, monkeypatch):
    monkeypatch.setattr(shared_answers, "KEPT_S", 60)
    event, (one, other) = await tournaments.started(embedded, "One", "Other", format="knockout")
    await event.begin(one, other)
    viewer, statements = await embedded.guest("Viewer"), []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    channels = [f"t/{event.id}", f"room/{one.room}", f"player/{one.id}"] * 30
    sql_event.listen(Engine, "before_cursor_execute", note)
    try:
        answers = await asyncio.gather(*(on_air(embedded, one, viewer=viewer) for one in channels))
    finally:
        sql_event.remove(Engine, "before_cursor_execute", note)
    assert all(map(is_live, answers))
    assert sum("row_number" in statement for statement in statements) == 1
    assert not any("FROM tokens" in each or "JOIN tokens" in each for each in statements)
    assert len(statements) < len(channels) / 2


@pytest.mark.parametrize(
    ("channel", "code"),
    [
        ("t/nothing", "no_such_tournament"),
        ("t/%00", "no_such_tournament"),
        ("player/%00", "no_such_player"),
        ("room/BCDFGH", "no_such_room"),
        ("games/nothing", "no_such_game"),
    ],
)
async def test_what_does_not_exist_is_refused(embedded, channel, code):
    assert refusal(await call(embedded, f"broadcasts/{channel}", method="GET")) == (404, code)
