"""Nobody loses their place, or a new opponent, for what another player does."""

import pytest

from minearena.engine.match.modes.heat import Heat
from minearena.features.tournaments.records import require_tournament
from minearena.features.tournaments.service import Tournaments
from minearena.rooms.attendance import LATECOMERS_MS
from tests.support import moderation
from tests.support.accounts import call, refusal
from tests.support.tournaments import create, started

RESULT_SHOWN_MS = 5_000


async def seated(event, *players):
    """Who has a room once the scheduler has had a whole turn, which their `attend` asks for."""
    for _ in range(2):
        await event.attend(*players)
        async with event.server.database.read() as connection:
            tournament = await require_tournament(connection, event.id)
        await event.server.services[Tournaments]._scheduler._step(tournament)
    return {name for name, room in await event.table("room") if room}


@pytest.mark.parametrize("kind", ["knockout", "arena"])
async def test_a_player_whose_rival_never_comes_wins_without_a_move(embedded, kind):
    event, (came, absent) = await started(embedded, "Came", "Absent", format=kind)
    await event.attend(absent)
    await event.enter_room(came)
    embedded.clock.advance(LATECOMERS_MS)
    await came.expect("snapshot", phase="countdown")
    embedded.skip_countdown()
    await came.expect("snapshot", phase="playing")
    embedded.clock.advance(Heat.forfeit_after_ms)
    result = await came.expect("result")
    assert [each["state"] for each in result["standings"]] == ["unfinished", "resigned"]
    await event.counted(came)
    assert await event.outcomes() == {"Came": ["win"], "Absent": ["absent"]}
    assert (await event.table("status"))[0] == ("Came", "active")


async def test_a_rival_who_resigns_at_once_leaves_the_win(embedded):
    event, (stays, resigns) = await started(embedded, "Stays", "Resigns", format="knockout")
    await event.begin(stays, resigns, wait_ms=0)
    await resigns.send("resign")
    await event.reaches("finished")
    assert await event.podium() == {1: "Stays"}


async def test_rounds_of_two_wait_for_one_who_paused_but_not_for_ever(embedded):
    event, (one, other) = await started(embedded, "One", "Other", format="rounds", rounds=3)
    await event.play(one, other, wait_ms=0)
    await event.do("leave", other)
    embedded.clock.advance(4 * 60_000)
    assert await seated(event, one) == set()
    page = await event.page()
    assert page["tournament"]["state"] == "running"
    assert page["resume_by"] > page["now"]
    await event.do("join", other)
    await event.play(one, other, wait_ms=0)
    await event.do("leave", other)
    embedded.clock.advance(5 * 60_000)
    await event.reaches("finished")
    assert await event.table() == [("One", 4), ("Other", 2)]


async def test_a_small_arena_waits_for_those_who_are_looking_at_their_result(embedded):
    event, (a, b, c, d) = await started(embedded, *"ABCD")
    # Stopped, so that a busy machine neither helps nor hurts.
    stopped_ms = embedded.clock.now()
    embedded.clock.now = lambda: stopped_ms
    mines = await event.begin(c, d, wait_ms=0)
    await event.play(a, b, wait_ms=0)
    await d.move("flag", *mines[0])
    await c.clear(mines)
    await event.counted(c, d)
    stopped_ms += RESULT_SHOWN_MS
    assert await seated(event, a, b) == set()
    await seated(event, c, d)
    rooms = dict(await event.table("room"))
    assert None not in rooms.values()
    assert rooms["A"] != rooms["B"]


async def test_a_third_meeting_in_a_row_waits_longer_for_the_others(embedded):
    event, (a, b, c, d) = await started(embedded, *"ABCD")
    stopped_ms = embedded.clock.now()
    embedded.clock.now = lambda: stopped_ms
    await event.begin(c, d, wait_ms=0)
    for _ in range(2):
        stopped_ms += RESULT_SHOWN_MS
        await event.play(a, b, wait_ms=0)
    stopped_ms += 29_000
    assert await seated(event, a, b) == {"C", "D"}
    stopped_ms += 1_000
    assert await seated(event, a, b) == set("ABCD")


async def test_a_moderator_cancels_a_tournament_and_only_its_players_still_find_it(server):
    event = await create(server)
    (entrant,) = await event.enter("Entrant")
    path = f"{event.path}/cancel"
    refused = await call(server, f"moderation/{path}", entrant, reason="Spam")
    assert refusal(refused) == (403, "forbidden")
    warden = await moderation.moderator(server)
    await moderation.act(warden, path, "Spam")
    line = (await server.get("/api/v1/moderation/log", warden))["entries"]
    (line,) = [each for each in line if each["action"] == "cancel_tournament"]
    assert (line["reason"], line["player"]["id"]) == ("Club night: Spam", event.organiser.id)
    for viewer, found in [(entrant, ["cancelled"]), (warden, []), (None, [])]:
        listing = await server.get("/api/v1/tournaments", viewer)
        assert [each["state"] for each in listing["called_off"]] == found
