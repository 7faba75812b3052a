"""The club's main page, the home page's card, and the reports."""

from minearena.features.leagues import today
from minearena.features.leagues.months import finishes_ms
from minearena.features.leagues.reports import champions_of, day_digest
from tests.support import dailies
from tests.support.club_events import create_for
from tests.support.clubs import join_club, new_club
from tests.support.leagues import next_month, play, set_rules
from tests.support.moderation import mark
from tests.support.people import step
from tests.support.sealed import make_race


def names(players):
    return [player["name"] for player in players]


async def page(club, viewer):
    return await club.owner.server.get(f"/api/v1/{club.path}/today", viewer)


async def test_the_page_says_who_has_played_and_who_has_not(server):
    day = next_month(server)
    ben, cy, dee = [await server.guest(name) for name in ("Ben", "Cy", "Dee")]
    club = await new_club(server, ben, cy, dee, owner="Ada")
    await play(ben, 40)
    await mark(server, cy, await play(cy, 20))
    await dailies.begin(await dee.connect())
    shown = (await page(club, ben))["today"]
    assert shown["date"] == str(day)
    assert [(board["id"], board["finishers"]) for board in shown["boards"]][:2] == [
        ("beginner", 1),
        ("intermediate", 0),
    ]
    first, held = shown["played"]
    assert (first["player"]["name"], first["points"], first["results"][0]["place"]) == ("Ben", 1, 1)
    assert held["results"] == [{"time_ms": None, "adjusted_ms": None, "place": None}, *[None] * 3]
    assert names(shown["waiting"]) == ["Ada", "Dee"]
    dailies.next_noon(server)
    assert (await page(club, ben))["today"]["waiting_count"] == 4


async def test_a_long_list_is_cut_but_keeps_the_viewer(embedded, monkeypatch):
    monkeypatch.setattr(today, "PLAYERS_SHOWN", 1)
    next_month(embedded)
    members = [await embedded.guest(name) for name in ("Ben", "Cy", "Dee", "Eve")]
    club = await new_club(embedded, *members, owner="Ada")
    for member, seconds in zip(members, (20, 40, 60), strict=False):
        await play(member, seconds)
    shown = (await page(club, members[2]))["today"]
    assert [(line["rank"], line["player"]["name"]) for line in shown["played"]] == [
        (1, "Ben"),
        (3, "Dee"),
    ]
    assert (shown["played_count"], names(shown["waiting"]), shown["waiting_count"]) == (
        3,
        ["Ada"],
        2,
    )


async def test_the_link_and_who_is_online_are_for_members_even_in_a_public_club(server):
    ben, shy = await server.player("Ben"), await server.player("Shy")
    club = await new_club(server, ben, shy, public=True)
    await step(shy, "PUT", "me/presence", hidden=True)
    event, race = await create_for(club), await make_race(club.owner, club)
    inside = await page(club, ben)
    assert (inside["link"]["invite"], names(inside["online"])) == (club.invite, ["Ben"])
    assert [each["id"] for each in inside["events"] + inside["races"]] == [event.id, race]
    for outsider in (None, await server.guest("Stranger")):
        outside = await page(club, outsider)
        assert (outside["link"], outside["online"], outside["online_count"]) == (None, [], 0)
    await join_club(club, *[await server.guest(f"Friend {letter}") for letter in "ABC"])
    assert (await page(club, ben))["link"] is None


async def test_the_handicap_shows_beside_the_time(embedded):
    next_month(embedded)
    ben = await embedded.guest("Ben")
    club = await new_club(embedded, ben, owner="Ada")
    await set_rules(club, handicap=True)
    for seconds in (400, 200):
        dailies.next_noon(embedded)
        await play(club.owner, 60)
        await play(ben, seconds)
    winner, second = [line["results"][0] for line in (await page(club, ben))["today"]["played"]]
    assert winner["adjusted_ms"] < second["adjusted_ms"] == second["time_ms"] < winner["time_ms"]


async def test_you_are_told_where_you_stand_today(server):
    next_month(server)
    ben = await server.guest("Ben")
    club = await new_club(server, ben, owner="Ada")
    await play(club.owner, 20)

    async def standing():
        (own,) = (await server.get("/api/v1/me/leagues", ben))["clubs"]
        return own["played_today"], own["rank_today"], own["league"] and own["league"]["rank"]

    assert await standing() == (1, None, None)
    await play(ben, 40)
    assert await standing() == (2, 2, 2)


async def test_a_digest_and_the_podium_are_given_as_plain_data(server):
    month = next_month(server)
    ben = await server.guest("Ben")
    club = await new_club(server, ben, await server.guest("Cy"), owner="Ada")
    async with server.database.read() as connection:
        assert await day_digest(connection, club.id, month) is None
    await play(ben, 20)
    await play(club.owner, 40)
    async with server.database.snapshot() as connection:
        digest = await day_digest(connection, club.id, month)
        assert await champions_of(connection, club.id, month, finishes_ms(month) - 1) == []
        podium = await champions_of(connection, club.id, month, finishes_ms(month))
    (board,) = digest.boards
    assert (digest.members, digest.played, board.challenge) == (3, 2, "beginner")
    assert [(each.place, each.player.name) for each in board.top] == [(1, "Ben"), (2, "Ada")]
    assert [(each.player.name, each.points) for each in podium] == [("Ben", 2), ("Ada", 1)]
    assert digest.standings == podium
