"""The routes of a club's webhook. Its posts go to the scene's stand-in."""

from collections.abc import Iterable, Mapping
from itertools import cycle

from bench.bystander.load import Run
from bench.bystander.request_loads import API, Ask, load
from minearena.features.webhooks.addresses import MAX_ADDRESS_LENGTH

WEBHOOK = f"{API}/clubs/{{id}}/webhook"
CLUBS = 100


def _longest_address(run: Run) -> dict[str, object]:
    return {"address": f"{run.scene.webhook_origin}/".ljust(MAX_ADDRESS_LENGTH, "x")}


async def _in_many_clubs(run: Run, body: Mapping[str, object] | None) -> Iterable[Ask]:
    asks = []
    for owner in run.world.veterans[-CLUBS:]:
        made = await run.call("POST", f"{API}/clubs", owner, {"name": "Posters"})
        club_id = made["club"]["id"]
        await run.call("PUT", WEBHOOK.format(id=club_id), owner, _longest_address(run))
        asks.append(Ask(owner, [club_id], body=body))
    return cycle(asks)


@load(f"PUT {WEBHOOK}", spoils=True)
async def _setting(run: Run) -> Iterable[Ask]:
    return await _in_many_clubs(run, _longest_address(run))


@load(f"PATCH {WEBHOOK}", spoils=True)
async def _choosing(run: Run) -> Iterable[Ask]:
    return await _in_many_clubs(run, {"digest": True, "champions": False, "reminders": True})


@load(f"GET {WEBHOOK}", spoils=True)
@load(f"DELETE {WEBHOOK}", spoils=True)
@load(f"POST {WEBHOOK}/test", spoils=True)
@load(f"POST {WEBHOOK}/resume", spoils=True)
async def _without_a_body(run: Run) -> Iterable[Ask]:
    return await _in_many_clubs(run, None)
