"""A crowd that asks what is on air, and for the highlights of the largest games."""

from collections.abc import Iterable
from itertools import cycle, repeat

from bench.bystander.load import Run
from bench.bystander.message_loads import fullest_room
from bench.bystander.request_loads import (
    API,
    Ask,
    as_veterans,
    each_veteran,
    load,
    on_every_game,
    simple,
)

as_veterans(f"GET {API}/broadcasts/t/{{id}}", lambda world: [world.supplies.arenas["show"].id])
simple(
    f"GET {API}/broadcasts/player/{{id}}",
    lambda world: cycle(Ask(None, path) for path in each_veteran(world)),
)
on_every_game(f"GET {API}/broadcasts/games/{{id}}")


@load(f"GET {API}/broadcasts/room/{{code}}")
async def _fullest_room(run: Run) -> Iterable[Ask]:
    players, _ = await fullest_room(run, watchers=0, playing=False)
    return repeat(Ask(run.world.veterans[0], [players[0].room]))
