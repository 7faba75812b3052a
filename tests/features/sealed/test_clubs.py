from minearena.features.clubs.membership import club_topic
from minearena.features.sealed import service
from minearena.features.sealed.races import closing_soonest, open_races, told_to_strangers
from tests.support.accounts import call, refusal, tables_holding
from tests.support.clubs import leave_club, new_club, remove_member
from tests.support.dailies import finish
from tests.support.people import follow, step
from tests.support.sealed import begin, close, give_up, make_race, page, play_through


async def told_of(server, race):
    async with server.database.read() as connection:
        return await told_to_strangers(connection, race, server.clock.now())


async def open_in(server, club, viewer=None):
    async with server.database.read() as connection:
        asked = (connection, club.id, server.clock.now(), viewer and viewer.id)
        races = await closing_soonest(*asked)
        assert [race.id for race in await open_races(*asked)] == [race.id for race in races]
    return [(race.id, race.played) for race in races]


async def test_strangers_and_removed_members_reach_nothing_of_a_private_clubs_race(server):
    removed, stranger = await server.player("Removed"), await server.player("Stranger")
    club = await new_club(server, removed)
    race = await make_race(removed, club)
    await play_through(removed, race)
    topic = (await page(server, race, removed))["topic"]
    await remove_member(club, removed)

    for outsider in (removed, stranger):
        for method, path in [("GET", ""), ("GET", "/ghosts"), ("DELETE", "")]:
            real = await call(server, f"sealed/{race}{path}", outsider, method=method)
            none = await call(server, f"sealed/{'x' * 12}{path}", outsider, method=method)
            assert (real.status_code, real.json()) == (404, none.json())
        assert (await outsider.refused("sealed", id=race))["code"] == "no_such_race"
        assert (await outsider.refused("follow", topic=topic))["code"] == "no_such_club"
        assert refusal(await call(server, "sealed", outsider, club=club.id)) == (
            404,
            "no_such_club",
        )
        assert (await server.get("/api/v1/sealed", outsider))["entries"] == []
    assert refusal(await call(server, f"sealed/{race}", method="GET")) == (404, "no_such_race")
    assert await told_of(server, race) is None
    assert (await page(server, race, club.owner))["entries"] == []


async def test_anyone_reads_a_public_clubs_race_but_only_members_play(embedded):
    stranger = await embedded.player("Stranger")
    club = await new_club(embedded, public=True)
    race = await make_race(club.owner, club)
    assert (await told_of(embedded, race)).club.name == club.name
    assert (await page(embedded, race))["barred"]["code"] == "forbidden"
    assert (await stranger.refused("sealed", id=race))["code"] == "forbidden"
    assert refusal(await call(embedded, "sealed", stranger, club=club.id)) == (403, "forbidden")


async def test_a_club_hears_of_its_races_and_sees_who_has_yet_to_play(server):
    member, idle = await server.player("Member"), await server.player("Idle")
    club = await new_club(server, member, idle)
    await follow(idle, club_topic(club.id))
    race = await make_race(member, club, minutes=60)
    await idle.expect("changed")
    await give_up(member, race)
    waiting = (await page(server, race, idle))["yet_to_play"]
    assert [player["name"] for player in waiting["named"]] == ["Idle", "Owner"]
    assert (await server.get("/api/v1/sealed", idle))["entries"][0]["played"] == 1
    assert await open_in(server, club, member) == [(race, True)]
    assert await open_in(server, club, idle) == await open_in(server, club) == [(race, False)]
    await close(server, race, idle)
    assert await open_in(server, club) == []


async def test_the_club_filter_ranks_its_members_among_themselves(server):
    member, outsider = await server.player("Member"), await server.player("Outsider")
    club = await new_club(server, member)
    race = await make_race(outsider)
    await play_through(outsider, race, 30_000)
    await play_through(member, race, 90_000)
    assert (await page(server, race, member))["you"]["rank"] == 2
    among = await page(server, race, member, club=club.id)
    assert (among["you"]["rank"], among["total"]) == (1, 1)
    await leave_club(club, member)
    refused = await call(server, f"sealed/{race}?club={club.id}", member, method="GET")
    assert refusal(refused) == (404, "no_such_club")


async def test_a_club_has_only_so_many_open_and_an_admin_can_call_one_off(embedded, monkeypatch):
    monkeypatch.setattr(service, "MAX_OPEN_FOR_A_CLUB", 1)
    member = await embedded.guest("Member")
    club = await new_club(embedded, member)
    race = await make_race(member, club)
    refused = await call(embedded, "sealed", club.owner, club=club.id)
    assert refusal(refused) == (400, "too_many_races")
    await step(club.owner, "DELETE", f"sealed/{race}")
    assert await open_in(embedded, club) == []


async def test_a_deleted_club_takes_its_races_and_leaves_their_games_secret(server):
    member = await server.player("Member")
    club = await new_club(server, member)
    race = await make_race(member, club)
    await begin(member, race)
    await step(club.owner, "DELETE", club.path, name=club.name)
    assert "seed" not in await finish(member)
    assert await tables_holding(server, race) == set()
