"""The routes of clubs, and the tables narrowed to one, on a club with every place taken."""

from collections.abc import Callable, Iterable
from itertools import cycle, product, repeat
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from bench.bystander.load import Run, bearer
from bench.bystander.request_loads import API, FULL_PAGE, Ask, load
from bench.bystander.scene import Scene
from bench.bystander.wire import http_request
from bench.bystander.world import LONGEST_TEXT
from minearena.features.accounts.tokens import Login
from minearena.features.clubs.roster import MAX_MEMBERS
from minearena.names import MAX_NAME_LENGTH

CLUBS = f"{API}/clubs"
NAME = "Z" * MAX_NAME_LENGTH
FILLING_S = 120


class BenchClub(NamedTuple):
    id: str
    invite: str
    owner: Login
    members: list[Login]


_full_clubs: WeakKeyDictionary[Scene, BenchClub] = WeakKeyDictionary()


async def empty_club(run: Run, owner: Login) -> BenchClub:
    made = await run.call("POST", CLUBS, owner, {"name": NAME})
    return BenchClub(made["club"]["id"], made["invite"], owner, [])


async def full_club(run: Run) -> BenchClub:
    """Of the veterans. It is made once for each server, and from an address of its own."""
    if run.scene not in _full_clubs:
        owner, *members = run.world.veterans[:MAX_MEMBERS]
        club, filling = await empty_club(run, owner), Run(run.scene, FILLING_S)
        body = msgspec.json.encode({"invite": club.invite})
        joins = (http_request("POST", f"{CLUBS}/join", bearer(one), body) for one in members)
        await filling.send_requests(joins, connections=4)
        filling.close()
        if filling.tally.accepted != len(members):
            raise RuntimeError(f"The club was not filled: {filling.tally.refused}")
        _full_clubs[run.scene] = club._replace(members=members)
    return _full_clubs[run.scene]


def on_full_club(
    operation: str,
    asks: Callable[[BenchClub], Iterable[Ask]],
    case: str = "",
    *,
    spoils: bool = False,
) -> None:
    @load(operation, case, spoils=spoils)
    async def prepared(run: Run) -> Iterable[Ask]:
        return asks(await full_club(run))


def as_members(operation: str, query: str = "") -> None:
    on_full_club(operation, lambda club: cycle(Ask(m, [club.id], query) for m in club.members))


def narrowed(operation: str, *paths: list[str]) -> None:
    def asks(club: BenchClub) -> Iterable[Ask]:
        query = f"{FULL_PAGE}&page=2&club={club.id}"
        return cycle(Ask(member, path, query) for member, path in product(club.members, paths))

    on_full_club(operation, asks, "of a club")


def about_each_member(operation: str, body: dict[str, str] | None = None) -> None:
    def asks(club: BenchClub) -> Iterable[Ask]:
        return (Ask(club.owner, [club.id, one.player.id], "", body) for one in club.members)

    on_full_club(operation, asks, spoils=True)


for _path in ("", "/{id}", "/{id}/invite", "/{id}/qr"):
    as_members(f"GET {CLUBS}{_path}")
as_members(f"GET {CLUBS}/{{id}}/members", f"{FULL_PAGE}&page=10")
on_full_club(f"GET {CLUBS}/{{id}}/removed", lambda club: repeat(Ask(club.owner, [club.id])))
on_full_club(f"GET {API}/club-invites/{{invite}}", lambda club: repeat(Ask(None, [club.invite])))
on_full_club(
    f"POST {API}/chat/{{channel}}",
    lambda club: (Ask(m, [f"club:{club.id}"], "", {"text": LONGEST_TEXT}) for m in club.members),
    "of a club",
)

narrowed(f"GET {API}/leaderboards", [])
narrowed(
    f"GET {API}/leaderboards/{{table}}/{{level}}", ["rating", "beginner"], ["time", "beginner"]
)
narrowed(f"GET {API}/daily/{{date}}/{{id}}/leaderboard", ["today", "beginner"])
narrowed(f"GET {API}/season", [])

on_full_club(
    f"PATCH {CLUBS}/{{id}}",
    lambda club: cycle(Ask(club.owner, [club.id], "", {"public": on}) for on in (True, False)),
    spoils=True,
)
on_full_club(
    f"POST {CLUBS}/{{id}}/invite", lambda club: repeat(Ask(club.owner, [club.id])), spoils=True
)
on_full_club(
    f"POST {CLUBS}/{{id}}/leave",
    lambda club: (Ask(m, [club.id]) for m in club.members),
    spoils=True,
)
about_each_member(f"PUT {CLUBS}/{{id}}/members/{{player}}", {"role": "admin"})
about_each_member(f"DELETE {CLUBS}/{{id}}/members/{{player}}")
about_each_member(f"DELETE {CLUBS}/{{id}}/removed/{{player}}")
on_full_club(
    f"DELETE {CLUBS}/{{id}}",
    lambda club: [Ask(club.owner, [club.id], "", {"name": NAME})],
    spoils=True,
)


@load(f"POST {CLUBS}")
async def _new_clubs(run: Run) -> Iterable[Ask]:
    return (Ask(one, body={"name": NAME, "zone": "europe/berlin"}) for one in run.world.veterans)


@load(f"POST {CLUBS}/join")
async def _joins(run: Run) -> Iterable[Ask]:
    club = await empty_club(run, run.world.veterans[1])
    pasted = {"invite": f"{LONGEST_TEXT} https://arena.example/join/{club.invite}."}
    return (Ask(guest, body=pasted) for guest in run.scene.guests(MAX_MEMBERS - 1))
