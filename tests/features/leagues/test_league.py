"""A month's table, as the members play."""

import pytest

from tests.support import dailies
from tests.support.accounts import call, register
from tests.support.clubs import join_club, leave_club, new_club, remove_member
from tests.support.leagues import (
    DEFAULT_RULES,
    champions,
    first_of_next_month,
    league,
    next_month,
    play,
    points,
    set_rules,
)
from tests.support.moderation import act, mark, moderator, release
from tests.support.people import follow, step


async def three_friends(server):
    """On the first of a month. The owner is Ada."""
    month = next_month(server)
    ben, cy = await server.guest("Ben"), await server.guest("Cy")
    club = await new_club(server, ben, cy, owner="Ada")
    return club, month, (club.owner, ben, cy)


async def won_month(server):
    """Ada beats Ben in a month that then ends."""
    club, month, (ada, ben, cy) = await three_friends(server)
    game = await play(ada, 20)
    await play(ben, 40)
    next_month(server)
    return club, f"{month:%Y-%m}", game, (ada, ben, cy)


async def test_each_result_counts_at_once_and_a_faster_one_earns_more(server):
    club, month, (ada, ben, cy) = await three_friends(server)
    table = await league(club)
    assert (table["standings"], table["rules"]) == ([], DEFAULT_RULES)
    assert (table["month"], table["finished"]) == (f"{month:%Y-%m}", False)
    await play(ben, 40)
    assert await points(club) == [(1, "Ben", 1)]
    await play(ada, 60)
    await play(cy, 20)
    await play(await server.guest("Stranger"), 10)
    assert await points(club) == [(1, "Cy", 3), (2, "Ben", 2), (3, "Ada", 1)]
    await play(ada, 60, "intermediate")
    assert await points(club) == [(1, "Cy", 3), (2, "Ada", 2), (2, "Ben", 2)]


async def test_a_result_tells_the_clubs_pages(server):
    club, _, (ada, ben, _) = await three_friends(server)
    topic = (await league(club))["topic"]
    await ada.connect()
    await follow(ada, topic)
    await play(ben, 40)
    await ada.expect("changed", topic=topic)


async def test_this_month_is_among_those_who_are_members_now(server):
    club, _, (ada, ben, _) = await three_friends(server)
    newcomer = await server.guest("Dee")
    for player, seconds in ((newcomer, 20), (ada, 40), (ben, 60)):
        await play(player, seconds)
    assert await points(club) == [(1, "Ada", 2), (2, "Ben", 1)]
    await join_club(club, newcomer)
    await leave_club(club, ben)
    assert await points(club) == [(1, "Dee", 2), (2, "Ada", 1)]


async def test_a_new_name_shows(server):
    club, _, (_, ben, _) = await three_friends(server)
    await play(ben, 40)
    assert await points(club) == [(1, "Ben", 1)]
    await step(ben, "PATCH", "me", name="Benedict")
    assert await points(club) == [(1, "Benedict", 1)]


async def test_a_month_is_finished_only_after_its_overtime(server):
    club, month, (ada, ben, _) = await three_friends(server)
    name, first = f"{month:%Y-%m}", first_of_next_month(month)
    dailies.go_to(server, first, -1, 58)
    await ben.connect()
    await dailies.begin(ben)
    dailies.go_to(server, first, 0, 2)
    assert await champions(club) == {}
    assert not (await league(club, month=name))["finished"]
    await dailies.finish(ben)
    await play(ada, 20)
    assert await champions(club) == {}
    dailies.go_to(server, first, 0, 30)
    assert (await league(club, month=name))["finished"]
    assert await champions(club) == {name: ["Ben"]}
    assert await points(club) == [(1, "Ada", 1)]


@pytest.mark.parametrize("looked_before", [True, False])
async def test_rules_joining_and_leaving_do_not_rewrite_a_finished_month(server, looked_before):
    club, month, (ada, ben, _) = await three_friends(server)
    name, outsider = f"{month:%Y-%m}", await server.guest("Dee")
    for player, seconds in ((outsider, 20), (ben, 40), (ada, 60)):
        await play(player, seconds)
    next_month(server, 0, 1)
    if looked_before:
        assert await points(club, month=name) == [(1, "Ben", 2), (2, "Ada", 1)]
    await set_rules(club, boards=["expert"])
    await join_club(club, outsider)
    await remove_member(club, ben)
    next_month(server)
    assert await points(club, month=name) == [(1, "Ben", 2), (2, "Ada", 1)]
    assert await champions(club) == {name: ["Ben"]}
    assert (await league(club, month=name))["rules"] == DEFAULT_RULES
    assert (await league(club))["rules"]["boards"] == ["expert"]


async def test_holds_bans_and_voids_reach_past_champions(server):
    club, month, game, (ada, ben, _) = await won_month(server)
    warden = await moderator(server)

    async def champion():
        page = await step(ben, "GET", f"{club.path}/today")
        assert [each["name"] for each in page["champions"]["players"]] == (
            await champions(club, ben)
        )[month]
        return page["champions"]["players"][0]["name"]

    assert await champion() == "Ada"
    await mark(server, ada, game)
    assert await champion() == "Ben"
    await release(warden, ada, game)
    assert await champion() == "Ada"
    await act(warden, f"players/{ada.id}/ban", hours=24)
    assert await champion() == "Ben"
    await act(warden, f"players/{ada.id}/unban")
    assert await champion() == "Ada"
    await act(warden, f"games/{game}/void")
    assert await champion() == "Ben"
    assert await points(club, ben, month=month) == [(1, "Ben", 1)]


async def test_a_private_clubs_trophies_show_only_to_its_members(server):
    club, month, _, (ada, ben, cy) = await won_month(server)

    async def trophies(viewer, holder=ada):
        answer = await server.get(f"/api/v1/players/{holder.id}/league-trophies", viewer)
        return [(each["club"]["name"], each["month"]) for each in answer["trophies"]]

    await remove_member(club, cy)
    assert await trophies(ben) == [(club.name, month)]
    assert await trophies(ben, holder=ben) == []
    for outsider in (None, cy, await server.guest("Stranger")):
        assert await trophies(outsider) == []
    await step(ada, "PATCH", club.path, public=True)
    assert await trophies(None) == [(club.name, month)]


async def test_outsiders_reach_nothing_of_a_private_club(server):
    club, _, (_, _, cy) = await three_friends(server)
    await remove_member(club, cy)
    for outsider in (None, cy, await register(server, "Stranger")):
        for page in ("today", "league", "champions"):
            response = await call(server, f"{club.path}/{page}", outsider, method="GET")
            assert (response.status_code, response.json()["error"]["code"]) == (404, "no_such_club")
        assert (await server.get("/api/v1/me/leagues", outsider))["clubs"] == []


async def test_only_an_admin_changes_the_rules_and_only_those_named(server):
    club, _, (_, ben, _) = await three_friends(server)
    response = await call(server, f"{club.path}/league", ben, method="PATCH", handicap=True)
    assert response.status_code == 403
    await set_rules(club, boards=[" Expert", "beginner", "expert"])
    changed = await set_rules(club, weekends=False)
    assert changed == DEFAULT_RULES | {"boards": ["beginner", "expert"], "weekends": False}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"boards": []}, "at least one board"),
        ({"boards": ["huge"]}, "'huge' is not a valid board"),
        ({"dropped_days": 11}, "dropped_days"),
        ({"dropped_days": -1}, "dropped_days"),
        ({"weekend": False}, "weekend"),
    ],
)
async def test_bad_rules_are_refused_and_change_nothing(server, rules, cause):
    club = await new_club(server)
    path = f"{club.path}/league"
    response = await call(server, path, club.owner, method="PATCH", handicap=True, **rules)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]
    assert (await league(club))["rules"] == DEFAULT_RULES


async def test_a_month_outside_the_clubs_life_is_empty_and_a_bad_one_is_refused(server):
    club, _, (ada, _, _) = await three_friends(server)
    await play(ada, 20)
    for month in ("0001-01", "2020-2", "9999-12"):
        assert await points(club, month=month) == []
    response = await server.http.get(f"/api/v1/{club.path}/league?month=May", headers=ada.headers)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "bad_date")
