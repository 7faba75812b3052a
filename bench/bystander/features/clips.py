"""Animated pictures of many games, the embed's document, and the choice of games to watch."""

from itertools import cycle

from bench.bystander.request_loads import API, Ask, simple

simple(
    f"GET {API}/games/{{id}}/gif",
    lambda world: cycle(Ask(path=[game]) for game in [world.longest_race, *world.expert_games]),
)
simple("GET /embed/{id}", lambda world: cycle(Ask(path=[game]) for game in world.expert_games))
simple(f"GET {API}/watch/featured", lambda _: cycle([Ask()]))
