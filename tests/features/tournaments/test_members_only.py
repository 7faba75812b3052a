"""A club's tournaments: who reaches them, who runs them, and what follows when people go."""

import json

import pytest

from minearena.common.identifiers import new_id
from minearena.features.tournaments import service, spectators
from minearena.features.tournaments.public_facts import public_facts
from tests.support.accounts import PASSWORD, call, refusal, register, tables_holding
from tests.support.club_events import add_schedule, club_of, create_for, events_page
from tests.support.clubs import give_role, join_club, leave_club, make_club, remove_member
from tests.support.people import befriend, follow, history, overview, say, step
from tests.support.player import eventually
from tests.support.servers import LoopServer
from tests.support.tournaments import account

TITLE = "Secret cup"


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(spectators, "CHECK_S", 0.05)


async def under_way(server, *names, public=False, **fields):
    """A club, its running tournament, and the members who have entered."""
    members = [await server.player(name) for name in names]
    club = await club_of(server, *members, public=public)
    event = await create_for(club, title=TITLE, **fields)
    for member in members:
        await event.do("join", member)
    await event.do("start")
    await event.reaches("running")
    return club, event, members


async def answers(server, caller, tournament_id, heat, entrant):
    path = f"tournaments/{tournament_id}"
    asked = [("GET", f"{path}{more}") for more in ("", "/results.csv", "/qr")]
    asked += [("POST", f"{path}/{action}") for action in ("join", "leave", "start", "cancel")]
    asked += [("DELETE", f"{path}/players/{entrant}"), ("GET", f"heats/{heat}")]
    asked += [(method, f"chat/tournament:{tournament_id}") for method in ("GET", "POST")]
    found = [await call(server, where, caller, method=method, text="Hi") for method, where in asked]
    return [(response.status_code, response.text) for response in found]


async def socket_answers(player, tournament_id):
    topics = (f"tournament/{tournament_id}", f"chat:tournament:{tournament_id}")
    found = [await player.refused("follow", topic=topic) for topic in topics]
    return [*found, await player.refused("attend", tournament=tournament_id)]


async def trophies(server, holder, viewer):
    cabinet = await server.get(f"/api/v1/players/{holder.id}/trophies", viewer)
    return [(each["title"], each["tournament"]) for each in cabinet["trophies"]]


@pytest.mark.parametrize(
    "fields", [{"minutes": 1}, {"format": "knockout"}, {"format": "rounds", "rounds": 1}]
)
async def test_to_strangers_and_removed_members_it_does_not_exist(server, fields):
    club, event, (ann, ben) = await under_way(server, "Ann", "Ben", **fields)
    game = await event.play(ben, ann)
    await event.let_time_pass(lambda page: page["tournament"]["state"] == "finished")
    heat = ann.snapshot["settings"]["fixture"]
    assert (await server.get(f"/api/v1/heats/{heat}", ann))["tournament"]["id"] == event.id
    assert await trophies(server, ben, ann) == [(TITLE, event.id)]
    (listed,) = (await step(ann, "GET", "tournaments"))["finished"]
    assert (listed["club"]["name"], listed["winner"]["name"]) == (club.name, "Ben")

    await remove_member(club, ben)

    stranger, nothing = await server.player("Stranger"), new_id()
    for outsider in (None, stranger, ben):
        seen = await answers(server, outsider, event.id, heat, ann.id)
        assert seen == await answers(server, outsider, nothing, nothing, ann.id)
        assert await trophies(server, ben, outsider) == []
        public = ["tournaments", "calls", "watch", f"games/{game}", f"games/{game}/replay"]
        for path in [*public, f"players/{ben.id}", f"players/{ben.id}/games"]:
            answer = json.dumps(await server.get(f"/api/v1/{path}", outsider))
            assert not any(word in answer for word in (event.id, TITLE, club.id, club.name)), path
        refused = await call(server, f"{club.path}/events", outsider, method="GET")
        assert refusal(refused) == (404, "no_such_club")
    for outsider in (stranger, ben):
        assert await socket_answers(outsider, event.id) == await socket_answers(outsider, nothing)
    async with server.database.read() as connection:
        assert await public_facts(connection, event.id) is None
    assert (await event.page(ann))["tournament"]["winner"]["name"] == "Ben"


async def test_only_members_watch_its_games_and_only_while_they_are_members(server):
    club, event, (ann, ben) = await under_way(server, "Ann", "Ben")
    fan, stranger = await server.player("Fan"), await server.player("Stranger")
    await join_club(club, fan)
    await befriend(ann, stranger)
    await event.begin(ann, ben)

    for watch in (True, False):
        assert (await stranger.refused("join", room=ann.room, watch=watch))[
            "code"
        ] == "no_such_room"
    for path in (f"rooms/{ann.room}", f"chat/room:{ann.room}"):
        assert refusal(await call(server, path, stranger, method="GET")) == (404, "no_such_room")
        await step(fan, "GET", path)
    assert (await server.get("/api/v1/watch"))["games"] == []

    async def seen_playing():
        return (await overview(stranger))["friends"][0]["playing"]

    assert (await eventually(seen_playing))["room"] is None
    await fan.join(ann.room, watch=True)
    await remove_member(club, fan)
    await fan.expect("left", room=ann.room)
    assert (await fan.refused("join", room=ann.room, watch=True))["code"] == "no_such_room"
    await ann.clear(await server.mines(ann.room))
    await event.counted(ann, ben)


async def test_a_spectator_on_another_node_is_sent_away_too(
    deployed, postgres_url, redis_url, workers
):
    club, event, (ann, ben) = await under_way(deployed, "Ann", "Ben", public=True)
    await event.begin(ann, ben)
    async with LoopServer(postgres_url, workers, deployed.clock, redis_url=redis_url) as other:
        stranger = await other.player("Stranger")
        await stranger.join(ann.room, watch=True)
        await step(club.owner, "PATCH", club.path, public=False)
        await stranger.expect("left", room=ann.room)
        assert (await stranger.refused("join", room=ann.room))["code"] == "no_such_room"


async def test_a_removed_member_stops_hearing_its_chat(server):
    club, event, (ann, ben) = await under_way(server, "Ann", "Ben")
    channel = f"tournament:{event.id}"
    for member in (ann, ben):
        await follow(member, f"chat:{channel}")
    await remove_member(club, ben)
    await say(ann, channel, "Between us")
    await ann.expect("chat", text="Between us")
    await ben.send("ping")
    while (await ben.receive())["type"] != "pong":
        pass
    assert "Between us" not in json.dumps(ben.seen)
    assert await history(ann, channel) == ["Between us"]


async def test_a_public_clubs_can_be_followed_but_not_entered(server):
    club, event, (ann, ben) = await under_way(server, "Ann", "Ben", public=True, format="knockout")
    stranger = await server.player("Stranger")
    mines = await event.begin(ann, ben)
    await stranger.join(ann.room, watch=True)
    await ann.clear(mines)
    await stranger.expect("result")
    await event.reaches("finished")

    page = await event.page(stranger)
    assert (page["eligible"], page["manages"]) == (False, False)
    coming = await create_for(club)
    assert refusal(await coming.ask("join", stranger)) == (403, "forbidden")
    assert (await events_page(club, stranger))["past"][0]["id"] == event.id
    assert event.id not in json.dumps(await step(stranger, "GET", "tournaments"))
    async with server.database.read() as connection:
        facts = await public_facts(connection, event.id)
    assert (facts.title, facts.players, facts.podium[0].player.name) == (TITLE, 2, "Ann")

    await step(club.owner, "PATCH", club.path, public=False)
    assert await trophies(server, ann, stranger) == []


async def test_whoever_is_out_before_the_start_loses_their_entry(server):
    members = ann, ben, _ = [await server.guest(name) for name in ("Ann", "Ben", "Cleo")]
    club = await club_of(server, *members)
    event = await create_for(club)
    for member in members:
        await event.do("join", member)
    await leave_club(club, ann)
    await remove_member(club, ben)
    assert await event.order() == ["Cleo"]
    assert (await step(ben, "GET", "calls"))["tournaments"] == []


async def test_whoever_is_out_during_a_game_plays_it_out_and_gets_no_other(server):
    club, event, (ann, ben) = await under_way(server, "Ann", "Ben", format="knockout", best_of=3)
    mines = await event.begin(ann, ben)
    await remove_member(club, ann)
    assert event.id not in json.dumps(await step(ann, "GET", "calls"))
    await ann.rejoin()
    await ben.move("flag", *mines[0])
    await ann.clear(mines)
    await event.reaches("finished")
    assert await event.table("wins") == [("Ben", 0), ("Ann", 1)]


async def test_whoever_comes_back_to_the_club_can_resume_an_arena(embedded):
    club, event, (ann, ben) = await under_way(embedded, "Ann", "Ben")
    await event.play(ann, ben)
    await leave_club(club, ann)
    assert await event.table("status") == [("Ann", "paused"), ("Ben", "active")]
    await join_club(club, ann)
    await event.do("join", ann)
    assert await event.table() == [("Ann", 2), ("Ben", 0)]
    assert (await event.page(ann))["you"]["status"] == "active"


async def test_a_guest_who_logs_in_leaves_no_entry_behind(embedded):
    await register(embedded)
    guest = await embedded.guest("Guest")
    event = await create_for(await club_of(embedded, guest))
    await event.do("join", guest)
    await step(guest, "POST", "login", name="Racer", password=PASSWORD)
    assert await event.order() == []


async def test_any_member_organises_one_and_admins_manage_it(server):
    organiser, admin, member = [await account(server, name) for name in ("Ann", "Ben", "Cleo")]
    club = await club_of(server, organiser, admin, member, public=True)
    await give_role(club, admin, "admin")
    event = await create_for(club, organiser)
    everyone = (organiser, admin, club.owner, member)
    assert [(await event.page(each))["manages"] for each in everyone] == [True, True, True, False]
    assert refusal(await event.ask("cancel", member)) == (403, "forbidden")

    await leave_club(club, organiser)

    assert refusal(await event.ask("cancel", organiser)) == (403, "forbidden")
    refused = await call(server, "tournaments", organiser, title="Cup", club=club.id)
    assert refusal(refused) == (403, "forbidden")
    await event.do("join", member)
    await event.do(f"players/{member.id}", admin, method="DELETE")
    await event.do("cancel", admin)


async def test_one_cannot_be_made_for_anothers_club_or_beyond_the_clubs_limit(
    embedded, monkeypatch
):
    monkeypatch.setattr(service, "MAX_LIVE_PER_CLUB", 2)
    club, stranger = await club_of(embedded), await account(embedded, "Stranger")
    for club_id in (club.id, new_id(), "", "no\0club"):
        refused = await call(embedded, "tournaments", stranger, title="Cup", club=club_id)
        assert refusal(refused) == (404, "no_such_club")
    await add_schedule(club)
    for _ in range(2):
        assert not (await (await create_for(club, public=True)).page())["tournament"]["public"]
    refused = await call(embedded, "tournaments", club.owner, title="Cup", club=club.id)
    assert refusal(refused) == (400, "too_many_tournaments")


async def test_it_is_in_its_organisers_export_and_outlasts_their_account(server):
    organiser = await register(server)
    club = await club_of(server, organiser)
    event = await create_for(club, organiser, title=TITLE)
    await event.do("join", organiser)
    export = await server.get("/api/v1/me/export", organiser)
    assert [each["club_id"] for each in export["tournaments_organised"]] == [club.id]
    assert [each["tournament_id"] for each in export["tournament_entries"]] == [event.id]

    await step(organiser, "POST", "me/delete", password=PASSWORD)

    left = (await event.page())["tournament"]
    assert (left["state"], left["organiser"], left["players"]) == ("scheduled", None, 0)
    assert await tables_holding(server, TITLE) == set()


async def test_deleting_the_club_deletes_its_events_and_lets_a_game_be_played_out(server):
    club, event, (ann, ben) = await under_way(server, "Ann", "Ben")
    _, weekly = await add_schedule(club)
    await weekly.do("join", ann)
    other = await create_for(await make_club(club.owner))
    await say(other.organiser, f"tournament:{other.id}", "Elsewhere")
    await say(club.owner, f"tournament:{event.id}", "Good luck")
    mines = await event.begin(ann, ben)

    await step(club.owner, "DELETE", club.path, name=club.name)

    stranger = await server.player("Stranger")
    assert (await stranger.refused("join", room=ann.room))["code"] == "no_such_room"
    await ann.clear(mines)
    await ben.expect("result")
    for word in (event.id, weekly.id, TITLE):
        assert await tables_holding(server, word) == set()
    assert await tables_holding(server, "Elsewhere") == {"chat_lines"}
    assert await server.get(f"/api/v1/games/{ann.game}")
