"""The daily challenges. Nothing here reads a seed or a layout."""

from datetime import date

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.dailies import overview, schedule
from minearena.dailies.leaderboard import View, read_leaderboard
from minearena.rankings.choices import read_paging, read_switch
from minearena.web.arena import arena_of
from minearena.web.identity import find_caller
from minearena.web.json_api import json_response


async def show_day(request: Request) -> Response:
    arena = arena_of(request)
    now_ms = arena.clock.now()
    day = await _require_day(request, now_ms)
    caller = await find_caller(request)
    async with arena.database.read() as connection:
        view = await overview.view_day(connection, day, caller.id if caller else None, now_ms)
    return json_response(view)


async def show_calendar(request: Request) -> Response:
    arena = arena_of(request)
    today = schedule.day_at(arena.clock.now())
    first = schedule.read_month(request.query_params.get("month", f"{today:%Y-%m}"), today)
    caller = await find_caller(request)
    async with arena.database.read() as connection:
        marks = await overview.marks_in_month(connection, caller.id, first) if caller else []
    return json_response(
        {
            "month": first.isoformat().rpartition("-")[0],
            "first_date": await arena.dailies.boards.first_day(),
            "today": today,
            "attempts": marks,
        }
    )


async def show_leaderboard(request: Request) -> Response:
    arena = arena_of(request)
    day = await _require_day(request, arena.clock.now())
    view = View(
        schedule.Fixture(day, schedule.read_challenge(request.path_params["id"])),
        read_paging(request.query_params),
        accounts_only=read_switch(request.query_params, "accounts"),
        flagless_only=read_switch(request.query_params, "flagless"),
    )
    caller = await find_caller(request)
    async with arena.database.read() as connection:
        table = await read_leaderboard(connection, view, caller)
    paging = {"page": view.paging.page, "page_size": view.paging.size}
    return json_response({**asdict(table), **paging, "topic": view.fixture.topic})


async def _require_day(request: Request, now_ms: int) -> date:
    text = request.path_params.get("date", "today")
    return await arena_of(request).dailies.boards.require_day(text, schedule.day_at(now_ms))


ROUTES = [
    Route("/api/v1/daily", show_day),
    Route("/api/v1/daily/calendar", show_calendar),
    Route("/api/v1/daily/{date}", show_day),
    Route("/api/v1/daily/{date}/{id}/leaderboard", show_leaderboard),
]
