"""The About page's text and figures."""

import io

from minearena.features.hosting.about import MAX_TEXT_LENGTH
from tests.support import challenges
from tests.support.accounts import call, refusal
from tests.support.hosting import command, reconfigure
from tests.support.moderation import moderator
from tests.support.people import step


async def test_it_has_the_name_the_text_the_moderators_and_the_figures(server):
    empty = await server.get("/api/v1/about")
    assert (empty["name"], empty["text"], empty["players"]) == ("Minearena", "", 0)
    operator = await moderator(server, "Operator")
    await challenges.cleared_solo(server, "Sweeper")
    await step(operator, "PUT", "about", text="  Be <b>kind</b>.\x00\r\n\r\nNo\u202ebots.\n")
    await reconfigure(server, name="Pit Crew")
    about = await server.get("/api/v1/about")
    assert (about["name"], about["text"]) == ("Pit Crew", "Be <b>kind</b>.\n\nNo bots.")
    assert [each["name"] for each in about["moderators"]] == ["Operator"]
    assert (about["players"], about["games"]) == (2, 1)


async def test_a_text_that_is_too_long_changes_nothing(embedded):
    operator = await moderator(embedded)
    longest = "\N{BOMB}" * MAX_TEXT_LENGTH
    await step(operator, "PUT", "about", text=longest)
    response = await call(embedded, "about", operator, method="PUT", text=longest + "!")
    assert refusal(response) == (400, "bad_request")
    assert (await embedded.get("/api/v1/about"))["text"] == longest


async def test_the_command_writes_and_prints_the_text(embedded, capsys, monkeypatch):
    await command(embedded, capsys, "about", "Be kind.")
    assert await command(embedded, capsys, "about") == "Be kind.\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\ufeffGrüße\r\n".encode())))
    await command(embedded, capsys, "about", "-")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff")))
    assert "UTF-8" in await command(embedded, capsys, "about", "-", status=1)
    assert (await embedded.get("/api/v1/about"))["text"] == "Grüße"
