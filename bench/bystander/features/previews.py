"""Link previews: a picture for each of many games, and the pages that name them."""

from itertools import cycle

from bench.bystander.load import Load, Run
from bench.bystander.request_loads import API, REQUEST_LOADS, Ask, simple
from bench.bystander.wire import http_request

simple(
    f"GET {API}/previews/{{kind}}/{{id}}",
    lambda world: cycle(
        Ask(path=["g", game]) for game in [world.longest_race, *world.expert_games]
    ),
)


async def _pages(run: Run) -> None:
    games = run.world.expert_games
    await run.send_requests(cycle(http_request("GET", f"/g/{game}", {}) for game in games))


REQUEST_LOADS.append(Load("pages with previews", "GET /{path:path}", _pages))
