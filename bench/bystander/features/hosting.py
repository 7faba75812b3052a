"""The About page, invitations, the members list, recovery links and devices."""

from collections.abc import Iterable
from itertools import repeat

from bench.bystander.load import Run
from bench.bystander.request_loads import API, FULL_PAGE, Ask, as_moderator, load, simple
from bench.bystander.world import PASSWORD
from minearena.features.hosting.about import MAX_TEXT_LENGTH
from minearena.features.hosting.invitations import MAX_USES
from minearena.web.query import MAX_PAGE_SIZE

_TERMS = {"label": "l" * 32, "max_uses": MAX_USES, "leads_to": "/page" * 60}


async def _invitations(run: Run, count: int) -> list[dict[str, str]]:
    path = f"{API}/host/invitations"
    return [await run.call("POST", path, run.world.moderator, _TERMS) for _ in range(count)]


simple(f"GET {API}/about", lambda _: repeat(Ask()))
as_moderator(f"PUT {API}/about", query="", body={"text": "\N{BOMB}" * MAX_TEXT_LENGTH})
# Their backlog would outlast them, and count against the next load.
as_moderator(f"GET {API}/host/members", query=f"{FULL_PAGE}&page=200", spoils=True)
simple(
    f"GET {API}/host/members",
    lambda world: repeat(Ask(world.moderator, query=f"{FULL_PAGE}&q=e")),
    "a search",
    spoils=True,
)
as_moderator(f"POST {API}/host/invitations", query="", body=_TERMS)


@load(f"GET {API}/host/invitations")
async def _listings(run: Run) -> Iterable[Ask]:
    await _invitations(run, MAX_PAGE_SIZE)
    return repeat(Ask(run.world.moderator, query=FULL_PAGE))


@load(f"DELETE {API}/host/invitations/{{id}}")
async def _revocations(run: Run) -> Iterable[Ask]:
    (made,) = await _invitations(run, 1)
    return repeat(Ask(run.world.moderator, [made["id"]]))


@load(f"POST {API}/invitations/check")
@load(f"POST {API}/invitations/accept")
async def _arrivals(run: Run) -> Iterable[Ask]:
    (made,) = await _invitations(run, 1)
    # The longest text that is searched.
    pasted = made["link"].ljust(2000, "\uff21")
    return repeat(Ask(body={"invite": pasted, "name": "Newcomer"}))


simple(
    f"POST {API}/recover/link/check",
    lambda world: repeat(Ask(body={"link": world.supplies.recovery_links[0]})),
)
simple(
    f"POST {API}/recover/link",
    lambda world: (
        Ask(body={"link": link, "password": PASSWORD}) for link in world.supplies.recovery_links
    ),
    spoils=True,
)


@load(f"DELETE {API}/me/devices/{{id}}", spoils=True)
async def _logouts(run: Run) -> Iterable[Ask]:
    asks = []
    for veteran in run.world.veterans[:MAX_PAGE_SIZE]:
        account = await run.call("GET", f"{API}/me/account", veteran)
        asks.append(Ask(veteran, [account["devices"][0]["id"]]))
    return asks
