"""A club's chat and its topic, and how soon they end for someone who is out."""

import asyncio

import pytest

from tests.support.accounts import call, refusal
from tests.support.clubs import leave_club, new_club, remove_member
from tests.support.moderation import report
from tests.support.people import follow, heard_until, history, say, step
from tests.support.servers import LoopServer


@pytest.fixture
async def other_node(deployed, postgres_url, redis_url, workers):
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as node:
        yield node


async def tabs_of(player, club, node=None):
    """One that follows the chat, and one that follows the club."""
    tabs = [await player.second_tab(node) for _ in range(2)]
    for tab, topic in zip(tabs, (f"chat:club:{club.id}", f"club:{club.id}"), strict=True):
        await follow(tab, topic)
    return tabs


async def stir(club, chatting, watching):
    """Says a line and changes the club, and waits until these tabs of a member have heard it."""
    await say(club.owner, f"club:{club.id}", "afterwards")
    await heard_until(chatting, "afterwards")
    await watching.catch_up()
    await step(club.owner, "PATCH", club.path, name="Renamed")
    await watching.expect("changed")


async def check_is_cut_off(node, server, end):
    leaver, stayer = await server.guest("Leaver"), await server.guest("Stayer")
    club = await new_club(server, leaver, stayer)
    lost, kept = await tabs_of(leaver, club, node), await tabs_of(stayer, club, node)
    await say(stayer, f"club:{club.id}", "before")
    await heard_until(lost[0], "before")
    await end(club, leaver)
    for tab in lost:
        await tab.expect("error", code="no_such_club")
    await stir(club, *kept)
    assert [await tab.catch_up() for tab in lost] == [[], []]
    assert await history(stayer, f"club:{club.id}") == ["before", "afterwards"]


@pytest.mark.parametrize("end", [remove_member, leave_club])
async def test_the_open_sockets_of_one_who_is_out_hear_no_more(embedded, end):
    await check_is_cut_off(embedded, embedded, end)


async def test_they_hear_no_more_on_another_node(deployed, other_node):
    await check_is_cut_off(other_node, deployed, remove_member)


async def test_no_line_reaches_them_even_if_the_news_of_their_removal_is_lost(
    embedded, monkeypatch
):
    ada = await embedded.guest("Ada")
    club = await new_club(embedded, ada)
    (lost, _), kept = await tabs_of(ada, club), await tabs_of(club.owner, club)
    monkeypatch.setattr(embedded.node.topics, "check_again", lambda _: None)
    await remove_member(club, ada)
    await stir(club, *kept)
    assert await lost.catch_up() == []

    monkeypatch.undo()
    for catch_up in embedded.node.bus.after_break:
        catch_up()
    await lost.expect("error", code="no_such_club")


async def test_a_follow_that_a_removal_overtakes_is_refused(embedded):
    ada = await embedded.player("Ada")
    club = await new_club(embedded, ada)
    has_passed, may_go_on = asyncio.Event(), asyncio.Event()

    async def last_guard(_topic, _player_id):
        has_passed.set()
        await may_go_on.wait()

    embedded.node.hooks.topic_guards.append(last_guard)
    await ada.send("follow", topic=f"club:{club.id}")
    await has_passed.wait()
    await remove_member(club, ada)
    may_go_on.set()
    assert (await ada.receive())["code"] == "no_such_club"


async def test_anyone_reads_a_public_club_but_not_its_chat_or_link_until_it_closes(embedded):
    club, reader = await new_club(embedded, public=True), await embedded.player("Reader")
    assert (await embedded.get(f"/api/v1/{club.path}"))["role"] is None
    for method, path in (
        ("GET", f"chat/club:{club.id}"),
        ("POST", f"chat/club:{club.id}"),
        ("GET", f"{club.path}/invite"),
        ("GET", f"{club.path}/qr"),
    ):
        response = await call(embedded, path, reader, method=method, text="hello")
        assert refusal(response) == (403, "forbidden")
    assert (await reader.refused("follow", topic=f"chat:club:{club.id}"))["code"] == "forbidden"

    await follow(reader, f"club:{club.id}")
    kept = await tabs_of(club.owner, club)
    await step(club.owner, "PATCH", club.path, public=False)
    await reader.expect("error", code="no_such_club")
    await kept[0].expect("changed")
    await stir(club, *kept)
    assert await reader.catch_up() == []


async def test_a_deletion_is_told_to_those_who_follow_the_club(embedded):
    club = await new_club(embedded)
    tabs = await tabs_of(club.owner, club)
    await step(club.owner, "DELETE", club.path, name=club.name)
    for tab in tabs:
        await tab.expect("error", code="no_such_club")


async def test_reporting_a_line_does_not_show_it_to_the_reporter(embedded):
    club, outsider = await new_club(embedded), await embedded.guest("Outsider")
    line = await say(club.owner, f"club:{club.id}", "between us")
    answer = await report(outsider, "abuse", line=line["id"])
    export = await embedded.get("/api/v1/me/export", outsider)
    assert "between us" not in answer.text + str(export)
    assert club.id not in answer.text + str(export)
