from datetime import UTC, datetime

import pytest

from minearena.common.periods import DAY_MS
from minearena.engine.protocol.incoming import BoardRequest
from minearena.features.sealed.service import MAX_OPEN_FOR_A_HOST
from tests.support.accounts import call, refusal
from tests.support.sealed import begin, close, give_up, make_race, page


def in_ms(server, milliseconds):
    return datetime.fromtimestamp((server.clock.now() + milliseconds) / 1000, UTC).isoformat()


async def own_races(player, **query):
    listing = await player.server.get("/api/v1/sealed", player, **query)
    return [race["id"] for race in listing["entries"]]


async def test_a_guest_makes_a_race_that_anyone_with_its_link_can_read(server):
    host = await server.guest("Host")
    made = (await call(server, "sealed", host)).json()
    race = await page(server, made["id"])
    assert race["host"]["name"] == "Host"
    assert (race["settings"]["level"], race["settings"]["no_guess"]) == ("intermediate", True)
    assert DAY_MS - 60_000 < race["closes_in_ms"] <= DAY_MS
    assert (race["entries"], race["barred"], race["attempt"]) == ([], None, None)
    assert await own_races(host) == [made["id"]]


@pytest.mark.parametrize(
    "settings",
    [
        {"width": 12, "height": 7, "mines": 15, "no_guess": False, "on_mine": "out"},
        {"variant": "C", "width": 5},
        {"width": 4, "height": 4, "mines": 1},
    ],
)
async def test_the_attempt_is_played_by_the_rules_that_the_host_chose(embedded, settings):
    host = await embedded.player("Host")
    snapshot = await begin(host, await make_race(host, settings=settings))
    rules = snapshot["settings"]
    assert rules.items() >= settings.items()
    assert len(host.cells) < rules["width"] * rules["height"] - rules["mines"]
    # As the page's "Another one" asks.
    same = {name: rules[name] for name in BoardRequest.__struct_fields__ if name != "level"}
    another = await page(embedded, await make_race(host, settings=same))
    assert another["settings"] | {"fixture": None} == rules | {"fixture": None}


async def test_a_bad_request_is_refused_by_name_and_makes_nothing(embedded):
    host = await embedded.guest("Host")
    for body, code, words in [
        ({"closes_at": in_ms(embedded, -1000)}, "bad_deadline", "in the past"),
        ({"minutes": 0}, "bad_deadline", "in the past"),
        ({"closes_at": in_ms(embedded, 31 * DAY_MS)}, "bad_deadline", "at most 30 days"),
        ({"closes_at": "9999-12-31T23:59:59-23:00"}, "bad_deadline", "at most 30 days"),
        ({"minutes": 10**18}, "bad_deadline", "at most 30 days"),
        ({"closes_at": "2030-01-01T10:00:00"}, "bad_deadline", "time zone"),
        ({"closes_at": in_ms(embedded, DAY_MS), "minutes": 5}, "bad_deadline", "both"),
        ({"closes_at": "tomorrow"}, "bad_request", "closes_at"),
        ({"settings": {"seed": "mine"}}, "bad_request", "seed"),
        ({"seed": "mine"}, "bad_request", "seed"),
        ({"settings": {"hints": True}}, "bad_request", "hints"),
        ({"settings": {"width": 9}}, "bad_settings", "all three"),
        ({"club": "nowhere"}, "no_such_club", "no such club"),
    ]:
        error = (await call(embedded, "sealed", host, **body)).json()["error"]
        assert (error["code"], words in error["message"]) == (code, True), (body, error)
    assert await own_races(host) == []


async def test_a_host_has_only_so_many_open_and_makes_them_only_so_fast(embedded):
    host = await embedded.guest("Host")
    races = [await make_race(host, minutes=1) for _ in range(MAX_OPEN_FOR_A_HOST)]
    assert refusal(await call(embedded, "sealed", host)) == (400, "too_many_races")
    await close(embedded, races[-1])
    for _ in range(30):
        answer = await call(embedded, "sealed", host, settings={"level": "beginner"})
        if answer.is_error:
            break
        await call(embedded, f"sealed/{answer.json()['id']}", host, method="DELETE")
    assert refusal(answer) == (429, "rate_limited")


async def test_the_list_has_open_races_by_deadline_and_then_the_latest_closed(server):
    host, friend = await server.guest("Host"), await server.player("Friend")
    first, second, late, soon = [await make_race(host, minutes=n) for n in (1, 2, 600, 60)]
    await give_up(friend, late)
    await close(server, second)
    assert await own_races(host) == [soon, late, second, first]
    assert await own_races(host, page=2, page_size=3) == [first]
    assert await own_races(friend) == [late]


async def test_only_its_host_calls_a_race_off_and_only_until_another_has_played(server):
    host, friend = await server.player("Host"), await server.player("Friend")
    mistaken, begun = await make_race(host), await make_race(host)
    await give_up(host, mistaken)
    await begin(friend, begun)

    async def call_off(race, player):
        return refusal(await call(server, f"sealed/{race}", player, method="DELETE"))

    assert await call_off(mistaken, friend) == (403, "forbidden")
    assert await call_off(begun, host) == (400, "race_begun")
    assert not (await page(server, begun, host))["may_call_off"]
    assert (await page(server, mistaken, host))["may_call_off"]
    assert await call_off(mistaken, host) == (200, None)
    assert (await friend.refused("sealed", id=mistaken))["code"] == "no_such_race"
