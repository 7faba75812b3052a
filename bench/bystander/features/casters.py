"""Appointing and dismissing casters, and a caster's odds in a round of fifty."""

import asyncio
import json
from collections.abc import Iterable
from itertools import cycle

from websockets.asyncio.client import connect

from bench.bystander.load import Run
from bench.bystander.message_loads import enter
from bench.bystander.request_loads import API, Ask, load
from minearena.features.accounts.tokens import Login
from minearena.features.tournaments.casting import MAX_CASTERS

EVENTS = 20
RACERS = 50


async def _cast_event(run: Run, organiser: Login, casters: Iterable[Login]) -> str:
    body = {"title": "Cup", "format": "rounds", "settings": {"level": "expert"}}
    event: str = (await run.call("POST", f"{API}/tournaments", organiser, body))["tournament"]["id"]
    for caster in casters:
        path = f"{API}/tournaments/{event}/casters"
        await run.call("POST", path, organiser, {"player": caster.player.id})
    return event


@load(f"POST {API}/tournaments/{{id}}/casters")
async def _appointments(run: Run) -> Iterable[Ask]:
    organisers, casters = run.world.veterans[:EVENTS], run.world.veterans[-MAX_CASTERS:]
    events = [(organiser, await _cast_event(run, organiser, [])) for organiser in organisers]
    return [
        Ask(organiser, [event], body={"player": caster.player.id})
        for caster in casters
        for organiser, event in events
    ]


@load(f"DELETE {API}/tournaments/{{id}}/casters/{{player}}")
async def _dismissals(run: Run) -> Iterable[Ask]:
    organisers, casters = run.world.veterans[:EVENTS], run.world.veterans[-MAX_CASTERS:]
    events = [(organiser, await _cast_event(run, organiser, casters)) for organiser in organisers]
    return [
        Ask(organiser, [event, caster.player.id])
        for caster in casters
        for organiser, event in events
    ]


@load(f"GET {API}/heats/{{id}}/odds", "50 racers")
async def _odds(run: Run) -> Iterable[Ask]:
    organiser, casters = run.world.veterans[0], run.world.veterans[-MAX_CASTERS:]
    path = f"{API}/tournaments/{await _cast_event(run, organiser, casters)}"
    racers = run.scene.guests(RACERS)
    for racer in racers:
        await run.call("POST", f"{path}/join", racer)
    await run.call("POST", f"{path}/start", organiser)
    while not (room := (await run.call("GET", path, racers[0]))["you"]["room"]):
        await asyncio.sleep(0.2)
    await enter(await run.tabs(racers), {"type": "join", "room": room}, "playing")
    async with connect(
        f"ws://127.0.0.1:{run.scene.port}/ws/v1",
        additional_headers={"Authorization": f"Bearer {organiser.token}"},
        proxy=None,
    ) as socket:
        await socket.send(json.dumps({"type": "join", "room": room, "watch": True}))
        while (message := json.loads(await socket.recv()))["type"] != "snapshot":
            pass
    fixture = message["settings"]["fixture"]
    return cycle(Ask(caster, [fixture]) for caster in casters)
