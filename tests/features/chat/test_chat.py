import msgspec
import pytest
from sqlalchemy import insert

from minearena.common.errors import RefusalError
from minearena.engine.match.configure import default_settings
from minearena.features.chat.lines import HISTORY_LINES
from minearena.features.chat.service import KEPT_MS
from minearena.features.chat.text import clean_text
from minearena.features.tournaments.tables import tournaments
from tests.support.accounts import PASSWORD, call, refusal, register, tables_holding
from tests.support.people import (
    follow,
    heard_until,
    history,
    ignore,
    moderator_of,
    say,
    socialise,
    step,
)
from tests.support.player import eventually


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  good game ", "good game"),
        ("one\r\ntwo\x00", "one two"),
        ("<b>&amp;</b>", "<b>&amp;</b>"),
        ("a\N{RIGHT-TO-LEFT OVERRIDE}b", "ab"),
        ("\N{BOMB}" * 500, "\N{BOMB}" * 500),
    ],
)
def test_a_line_is_one_line_of_text(typed, shown):
    assert clean_text(typed) == shown


@pytest.mark.parametrize(
    ("typed", "code"),
    [("x" * 501, "chat_too_long"), (" \n", "chat_empty"), ("\N{ZERO WIDTH SPACE}", "chat_empty")],
)
def test_a_line_that_is_too_long_or_shows_nothing_is_refused(typed, code):
    with pytest.raises(RefusalError) as refused:
        clean_text(typed)
    assert refused.value.code == code


async def test_a_room_hears_its_own_chat_and_keeps_it_over_a_restart(server):
    host, friend = await server.lobby()
    (outsider,) = await server.lobby(players=1)
    await host.send("chat", text="hello")
    line = await friend.expect("chat")
    assert (line["player"], line["name"], line["text"]) == (host.id, "Host", "hello")
    await outsider.send("chat", text="anyone?")
    assert await heard_until(outsider, "anyone?") == ["anyone?"]

    await server.restart()
    assert await history(friend, f"room:{host.room.lower()}") == ["hello"]


async def test_bad_requests_name_their_cause_and_store_nothing(embedded):
    host, friend = await embedded.lobby()
    loner = await embedded.player("Loner")
    room = f"chat/room:{host.room}"
    assert (await loner.refused("chat", text="hi"))["code"] == "not_in_room"
    assert (await host.refused("chat", text="x" * 501))["code"] == "chat_too_long"
    assert refusal(await call(embedded, "chat/lobby", text="hi")) == (401, "unauthenticated")
    assert refusal(await call(embedded, room, method="GET")) == (401, "unauthenticated")
    assert refusal(await call(embedded, "chat/attic", host, text="hi")) == (404, "no_such_channel")
    unknown = "chat/tournament:abcdefghjkmn"
    assert refusal(await call(embedded, unknown, host, text="hi")) == (404, "no_such_channel")
    assert refusal(await call(embedded, "chat/room:BCDFGH", host, text="hi"))[1] == "no_such_room"
    await host.send("kick", player=friend.id)
    await friend.expect("left")
    assert refusal(await call(embedded, room, friend, text="hi"))[1] == "kicked"
    assert refusal(await call(embedded, room, friend, method="GET"))[1] == "kicked"
    assert await history(host, f"room:{host.room}") == []


async def test_a_flood_is_refused_and_the_history_is_the_latest_lines(embedded):
    talker = await embedded.guest("Talker")
    for _ in range(100):
        response = await call(embedded, "chat/lobby", talker, text="again")
        if not response.is_success:
            break
    assert refusal(response) == (429, "rate_limited")
    for number in range(HISTORY_LINES):
        embedded.clock.advance(2000)
        await say(talker, "lobby", str(number))
    stranger_sees = (await embedded.get("/api/v1/chat/lobby"))["lines"]
    assert [line["text"] for line in stranger_sees] == list(map(str, range(HISTORY_LINES)))


async def test_old_lines_are_cleared_away(embedded):
    await say(await embedded.guest("Talker"), "lobby", "long ago")
    embedded.clock.advance(KEPT_MS + 1000)

    async def is_gone():
        return not await tables_holding(embedded, "long ago")

    await eventually(is_gone)


@pytest.mark.parametrize(("ignoring", "pest_hears"), [("muted", ["mine"]), ("blocked", [])])
async def test_a_mute_works_one_way_and_a_block_both_ways(embedded, ignoring, pest_hears):
    # A host's block would put the pest out of the room.
    third, player, pest = await embedded.lobby(players=3)
    channel = f"room:{player.room}"
    await ignore(player, pest, ignoring)
    for speaker, text in [(player, "mine"), (pest, "noise"), (third, "end")]:
        await say(speaker, channel, text)
    assert await heard_until(player, "end") == await history(player, channel) == ["mine", "end"]
    expected = [*pest_hears, "noise", "end"]
    assert await heard_until(pest, "end") == await history(pest, channel) == expected


async def test_a_moderator_reads_a_reported_line_removes_it_and_mutes_its_author(server):
    moderator = await moderator_of(server)
    reader, pest = await server.player("Reader"), await server.player("Pest")
    await follow(reader, "chat:lobby")
    line = await say(pest, "lobby", "<i>rude</i>")
    await say(pest, "lobby", "polite")
    report = await step(reader, "POST", "reports", cause="abuse", line=line["id"])

    async def case():
        return (await server.get("/api/v1/moderation/reports", moderator))["entries"][0]

    seen = await case()
    assert (seen["quote"], seen["player"]["id"], seen["line"]) == (
        "<i>rude</i>",
        pest.id,
        line["id"],
    )
    removal = f"moderation/reports/{report['id']}/remove-line"
    assert refusal(await call(server, removal, await register(server))) == (403, "forbidden")
    await step(moderator, "POST", removal)
    await reader.expect("changed", topic="chat:lobby")
    assert await history(reader, "lobby") == ["polite"]
    assert await case() == seen | {"line": None}
    (logged,) = (await server.get(f"/api/v1/moderation/log?player={pest.id}", moderator))["entries"]
    assert logged["action"] == "remove_line"
    assert refusal(await call(server, removal, moderator)) == (404, "no_such_line")
    again = await call(server, "reports", reader, cause="abuse", line=line["id"])
    assert refusal(again) == (404, "no_such_line")

    await step(moderator, "POST", f"moderation/players/{pest.id}/mute", reason="Rude", hours=1)
    assert refusal(await call(server, "chat/lobby", pest, text="hey"))[1] == "muted"
    await pest.create("race")
    assert (await pest.refused("chat", text="hey"))["code"] == "muted"
    server.clock.advance(3_600_000)
    await say(pest, "lobby", "sorry")


async def test_chat_and_friends_are_exported_and_go_with_the_account(server):
    player = await register(server, "Leaver")
    friend, pest = await socialise(player)

    export = await server.get("/api/v1/me/export", player)
    assert [line["text"] for line in export["chat"]] == ["my own words"]
    assert export["friends"] == [{"friend_id": friend.id}]
    assert export["muted_and_blocked"] == [{"other_id": pest.id, "blocked": False}]
    assert [len(export[key]) for key in ("friend_requests", "direct_challenges", "hidden")] == [
        1
    ] * 3

    ours = {
        "chat_lines",
        "friendships",
        "friend_requests",
        "ignores",
        "invitations",
        "hidden_players",
    }
    assert ours <= await tables_holding(server, player.id)
    await step(player, "POST", "me/delete", password=PASSWORD)
    assert not ours & await tables_holding(server, player.id)


async def test_a_tournament_has_a_chat_of_its_own(embedded):
    row = {"id": "abcdefghjkmn", "title": "Club night", "format": "arena", "state": "cancelled"}
    row |= {"public": False, "elimination": False, "starts_ms": 0, "max_players": 2, "round": 0}
    row["settings"] = msgspec.json.encode(default_settings("race")).decode()
    async with embedded.database.write() as connection:
        await connection.execute(insert(tournaments), row)
    channel = f"tournament:{row['id']}"
    speaker = await embedded.guest("Speaker")
    reader = await embedded.player("Reader")
    await follow(reader, f"chat:{channel}")
    await say(speaker, "lobby", "elsewhere")
    await say(speaker, channel, "welcome")
    assert await heard_until(reader, "welcome") == await history(reader, channel) == ["welcome"]
