"""The operator's list of players."""

import json

from tests.support import challenges
from tests.support.accounts import call, register
from tests.support.hosting import accept, command, invite
from tests.support.moderation import act, moderator


async def found(operator, **query):
    listing = await operator.server.get("/api/v1/host/members", operator, **query)
    return [entry["player"]["name"] for entry in listing["entries"]]


async def test_it_says_who_each_is_and_leaves_out_those_who_are_gone(server):
    operator = await moderator(server, "Operator")
    await challenges.cleared_solo(server, "Sweeper")
    pest = await accept(server, (await invite(operator, label="Desk 4"))["link"], "Pest")
    await act(operator, f"players/{pest.id}/ban", hours=None)
    await call(server, "me/delete", await server.guest("Leaver"))
    await call(server, "logout", await register(server, "Logged out"))
    listing = await server.get("/api/v1/host/members", operator)
    members = {entry["player"]["name"]: entry for entry in listing["entries"]}
    assert list(members) == ["Logged out", "Pest", "Sweeper", "Operator"]
    assert (members["Pest"]["banned"], members["Pest"]["invitation"]) == (True, "Desk 4")
    assert (members["Operator"]["moderator"], members["Operator"]["last_played_at"]) == (True, None)
    assert members["Sweeper"]["games_played"] == 1
    assert members["Sweeper"]["last_played_at"] is not None
    assert await found(operator, page=2, page_size=3) == ["Operator"]


async def test_it_is_searched_by_any_part_of_a_name_in_any_case_or_by_a_link(server):
    operator = await moderator(server, "Operator")
    await register(server, "Große Mine")
    cyrillic = await server.guest("Сапёр")
    await server.guest("100%_sure")
    unnamed = await server.guest(None)
    assert await found(operator, q=" GROSSE ") == ["Große Mine"]
    assert await found(operator, q="САП") == ["Сапёр"]
    assert await found(operator, q="%") == await found(operator, q="_") == ["100%_sure"]
    assert await found(operator, q="guest") == [unnamed.name]
    assert await found(operator, q=f"{server.url}/p/{cyrillic.id}.") == ["Сапёр"]
    assert await found(operator, q="\x00") == await found(operator, q="x" * 500) == []


async def test_the_command_lists_them_too(embedded, capsys):
    assert "no players" in await command(embedded, capsys, "members")
    operator = await moderator(embedded, "Operator")
    await embedded.guest("Visitor")
    first, second = (await command(embedded, capsys, "members")).splitlines()
    assert "guest" in first
    assert second.startswith(f"/p/{operator.id}  account")
    assert second.endswith("Operator  (moderator)")
    line = await command(embedded, capsys, "members", "visit", "--json")
    assert json.loads(line)["player"]["name"] == "Visitor"
