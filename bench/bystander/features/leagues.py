"""A club's main page and its league, for the largest club with a full month."""

from collections.abc import Iterable
from itertools import cycle

from bench.bystander.request_loads import API, Ask, simple
from bench.bystander.world import World

CLUB = f"{API}/clubs/{{id}}"


def _as_members(world: World) -> Iterable[Ask]:
    return cycle(Ask(member, [world.full_club.id]) for member in world.full_club.logins)


def _about_each_other(world: World) -> Iterable[Ask]:
    return cycle(Ask(member, [member.player.id]) for member in world.full_club.logins)


def _changing_the_rules(world: World) -> Iterable[Ask]:
    owner, club = world.full_club.logins[0], [world.full_club.id]
    return cycle(Ask(owner, club, body={"dropped_days": days}) for days in (1, 2))


simple(f"GET {CLUB}/today", _as_members)
simple(f"GET {CLUB}/league", _as_members)
simple(f"GET {CLUB}/champions", _as_members)
simple(f"GET {API}/me/leagues", _as_members)
simple(f"GET {API}/players/{{id}}/league-trophies", _about_each_other)
simple(f"PATCH {CLUB}/league", _changing_the_rules)
