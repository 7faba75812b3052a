"""Races made of the attempts at a board that many have finished, each time of other players."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, cycle

from bench.bystander.load import Run
from bench.bystander.message_loads import all_in, enter, require
from bench.bystander.request_loads import API, Ask, load
from minearena import sdk
from minearena.features.accounts.tokens import Login
from minearena.features.friends.relations import MAX_FRIENDS
from minearena.features.recaps.attempts import MOST_BOARDS
from minearena.features.sealed.attempts import MAX_ENTRANTS

DAILY = f"GET {API}/recaps/daily/{{date}}"
SEALED = f"GET {API}/recaps/sealed/{{id}}"


async def _clear(run: Run, player: Login, kind: str, **fields: str) -> None:
    async with sdk.connect(f"http://127.0.0.1:{run.scene.port}", player.token) as client:
        await client.send(kind, **fields)
        await client.until(lambda: _is_playing(client))
        while client.view.playing:
            await client.move("open", *sdk.solve(client.view).safest())
        await client.result()


def _is_playing(client: sdk.Client) -> bool:
    with suppress(sdk.RefusalError):
        return client.view.playing
    return False


async def _finish(run: Run, players: Sequence[Login], kind: str, **fields: str) -> None:
    """The first clears the board, and so may watch. The others give up."""
    await _clear(run, players[0], kind, **fields)
    tabs = await run.tabs(players[1:])
    await enter(tabs, {"type": kind, **fields}, "playing")
    for tab in tabs:
        tab.send(type="resign")
    await require(lambda: all_in("finished", tabs), tabs)


def _every_lineup(players: Sequence[Login], path: Sequence[str]) -> Iterable[Ask]:
    """No two are the same, so no cache helps."""
    lineups = combinations([one.player.id for one in players], MOST_BOARDS)
    return (Ask(players[0], path, f"players={','.join(ids)}") for ids in lineups)


async def _friends_after_the_daily(run: Run) -> list[Login]:
    friends = run.world.veterans[:MAX_FRIENDS]
    played = (await run.call("GET", f"{API}/recaps/daily/today", friends[0]))["boards"]
    if all(board["challenge"] != "expert" for board in played):
        await _finish(run, friends, "daily", challenge="expert")
    return friends


@load(DAILY)
async def _paces(run: Run) -> Iterable[Ask]:
    return cycle(Ask(friend, ["today"]) for friend in await _friends_after_the_daily(run))


@load(f"{DAILY}/{{id}}", "300 friends")
@load(f"{DAILY}/{{id}}/replay", "300 friends")
async def _daily_races(run: Run) -> Iterable[Ask]:
    return _every_lineup(await _friends_after_the_daily(run), ["today", "expert"])


@load(SEALED, "1,000 entrants")
@load(f"{SEALED}/replay", "1,000 entrants")
async def _sealed_races(run: Run) -> Iterable[Ask]:
    entrants = run.scene.guests(MAX_ENTRANTS)
    body = {"settings": {"level": "expert", "no_guess": True}}
    race = (await run.call("POST", f"{API}/sealed", entrants[0], body))["id"]
    await _finish(run, entrants, "sealed", id=race)
    return _every_lineup(entrants, [race])
