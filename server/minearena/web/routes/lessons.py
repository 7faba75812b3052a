"""The pattern trainer's pictures and drills, and each player's progress through the lessons."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.accounts import tokens
from minearena.lessons.drills import example
from minearena.lessons.progress import Round, progress_of, record
from minearena.solver.patterns import NAMES
from minearena.web.arena import arena_of
from minearena.web.identity import find_caller, require_token
from minearena.web.json_api import json_response, read_body

_PATTERNS = [{"id": key, "name": name, "example": example(key)} for key, name in NAMES.items()]


async def list_lessons(request: Request) -> Response:
    done = {}
    if caller := await find_caller(request):
        async with arena_of(request).database.read() as connection:
            done = await progress_of(connection, caller.id)
    return json_response({"patterns": _PATTERNS, "progress": done})


async def deal_drills(request: Request) -> Response:
    drills = await arena_of(request).lessons.round_of(request.path_params["id"])
    return json_response({"drills": drills})


async def record_round(request: Request) -> Response:
    arena = arena_of(request)
    login = await require_token(request)
    lesson = arena.lessons.admit_result(login.player.id, request.path_params["id"])
    played = await read_body(request, Round)
    async with arena.database.write() as connection:
        # Holding the player keeps a deletion from slipping in between, and leaving this row behind.
        player = await tokens.hold(connection, login)
        progress = await record(connection, player.id, lesson, played)
    return json_response(progress)


ROUTES = [
    Route("/api/v1/lessons", list_lessons),
    Route("/api/v1/lessons/{id}/drills", deal_drills),
    Route("/api/v1/lessons/{id}/rounds", record_round, methods=["POST"]),
]
