"""What the solver makes of a finished game."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.errors import RefusalError
from minearena.reviews.document import MAX_COMMANDS
from minearena.web.arena import arena_of
from minearena.web.limits import address_of
from minearena.web.routes.games import require_game


async def show_review(request: Request) -> Response:
    reviews, game = arena_of(request).reviews, await require_game(request)
    reviews.require_reviewable(game)
    make = partial(reviews.review, game, address_of(request))
    return await _report(request, f"review {game.id}", make)


async def show_odds(request: Request) -> Response:
    reviews, game = arena_of(request).reviews, await require_game(request)
    reviews.require_reviewable(game)
    seat = _number(request, "seat", len(game.players) - 1)
    commands = _number(request, "commands", MAX_COMMANDS)
    make = partial(reviews.chances, game, seat, commands, address_of(request))
    return await _report(request, f"odds {game.id} {seat} {commands}", make)


async def _report(
    request: Request, key: str, make: Callable[[], Coroutine[Any, Any, bytes]]
) -> Response:
    body = await arena_of(request).reports.get(key, make)
    return Response(body, headers={"Cache-Control": "no-store"}, media_type="application/json")


def _number(request: Request, name: str, most: int) -> int:
    digits = request.query_params.get(name, "0").strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= most):
        raise RefusalError("bad_request", f"`{name}` must be a whole number from 0 to {most}.")
    return int(digits)


ROUTES = [
    Route("/api/v1/games/{id}/review", show_review),
    Route("/api/v1/games/{id}/odds", show_odds),
]
