"""Stored games. A secret board's seed, mines and moves stay here."""

from datetime import UTC, datetime
from functools import partial

import msgspec
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.errors import RefusalError
from minearena.game.seeds import commitment
from minearena.identifiers import is_id
from minearena.match import views
from minearena.match.summary import summarise
from minearena.store import games, players, results
from minearena.store.games import Game
from minearena.web.arena import Arena, arena_of
from minearena.web.json_api import json_response


async def require_game(request: Request) -> Game:
    game_id = request.path_params["id"]
    async with arena_of(request).database.read() as connection:
        game = await games.find_game(connection, game_id) if is_id(game_id) else None
    if game is None:
        raise RefusalError("no_such_game", "There is no game with that id.")
    return game


async def show_game(request: Request) -> Response:
    arena = arena_of(request)
    game = await require_game(request)
    finished = game.finished_ms is not None
    secret = game.is_secret(arena.clock.now())
    async with arena.database.read() as connection:
        names = await players.names_of(connection, game.players)
        standings = await results.standings_of(connection, game.id) if finished else []
    page = {
        "id": game.id,
        "finished": finished,
        "settings": views.settings_view(game.settings),
        "started_at": datetime.fromtimestamp(game.started_ms / 1000, UTC),
        "commitment": commitment(game.seed),
        "players": [names[player] for player in game.players],
        "standings": views.while_secret(standings) if secret else standings,
    }
    if secret and (until_ms := game.settings.secret_until_ms):
        page["secret_until"] = datetime.fromtimestamp(until_ms / 1000, UTC)
    if not secret:
        report = await arena.reports.get(f"summary {game.id}", partial(_once_public, arena, game))
        page |= msgspec.json.decode(report, type=dict[str, msgspec.Raw])
    return json_response(page)


async def _once_public(arena: Arena, game: Game) -> bytes:
    async with arena.database.read() as connection:
        log = await games.commands_of(connection, game)
    match = game.match_at_start()
    summary = await arena.workers.reports.run(summarise, match, log)
    return msgspec.json.encode(
        {
            "seed": game.seed,
            "mines": game.board.mine_cells() if game.board else [],
            "start": game.board.start if game.board else None,
            "ranked": match.is_ranked(game.settings),
            "interrupted": game.interrupted,
            "void": game.void,
            **asdict(summary),
        }
    )


ROUTES = [Route("/api/v1/games/{id}", show_game)]
