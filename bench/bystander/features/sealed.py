"""Sealed races, on the largest board and with a full table."""

from collections.abc import Iterable
from itertools import cycle, repeat

from bench.bystander import message_loads
from bench.bystander.load import Run
from bench.bystander.message_loads import all_in, enter, require
from bench.bystander.request_loads import API, FULL_PAGE, Ask, load
from minearena.features.accounts.tokens import Login
from minearena.features.sealed.attempts import MAX_ENTRANTS
from minearena.features.sealed.service import MAX_OPEN_FOR_A_HOST

LARGEST = {"settings": {"width": 100, "height": 100, "mines": 1500}}
HOSTS = 10


async def _new_race(run: Run, host: Login, body: object = None) -> str:
    race: str = (await run.call("POST", f"{API}/sealed", host, body or {}))["id"]
    return race


async def _full_race(run: Run) -> tuple[str, list[Login]]:
    """With its entrants, who have all had their attempt."""
    entrants = run.scene.guests(MAX_ENTRANTS)
    race = await _new_race(run, entrants[0])
    tabs = await run.tabs(entrants)
    await enter(tabs, {"type": "sealed", "id": race}, "playing")
    for tab in tabs:
        tab.send(type="resign")
    await require(lambda: all_in("finished", tabs), tabs)
    return race, entrants


async def _most_races(run: Run) -> list[tuple[Login, str]]:
    hosts = run.scene.guests(HOSTS) * MAX_OPEN_FOR_A_HOST
    return [(host, await _new_race(run, host)) for host in hosts]


@message_loads.load("sealed", "100x100")
async def _attempts(run: Run) -> None:
    attempt = {"type": "sealed", "id": await _new_race(run, run.scene.guests(1)[0], LARGEST)}
    await run.send_messages(await run.guest_tabs(), lambda _: repeat(attempt, 1))


@load(f"POST {API}/sealed", "100x100")
async def _creations(run: Run) -> Iterable[Ask]:
    return cycle(Ask(host, body=LARGEST) for host in run.scene.guests(HOSTS))


@load(f"GET {API}/sealed/{{id}}", "1,000 entrants")
@load(f"GET {API}/sealed/{{id}}/ghosts", "1,000 entrants")
async def _pages(run: Run) -> Iterable[Ask]:
    race, entrants = await _full_race(run)
    return cycle(Ask(entrant, [race], FULL_PAGE) for entrant in entrants)


@load(f"GET {API}/sealed")
async def _lists(run: Run) -> Iterable[Ask]:
    return cycle(Ask(host, query=FULL_PAGE) for host, _ in await _most_races(run))


@load(f"DELETE {API}/sealed/{{id}}")
async def _calling_off(run: Run) -> Iterable[Ask]:
    return [Ask(host, [race]) for host, race in await _most_races(run)]
