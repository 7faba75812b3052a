"""A finished game, move by move."""

import gzip
from datetime import UTC, datetime

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from minearena.challenges.sources import packed_log, require_public
from minearena.errors import RefusalError
from minearena.game.seeds import commitment
from minearena.match import views
from minearena.match.commands import unpack_log
from minearena.match.replay import replay_of
from minearena.protocol.outgoing import PlayerName
from minearena.store.games import Game
from minearena.store.players import names_of
from minearena.web.arena import arena_of
from minearena.web.routes.games import require_game

# Fifty players need about half of this to clear the largest board, flags and all.
MAX_COMMANDS = 500_000


async def show_replay(request: Request) -> Response:
    arena = arena_of(request)
    game = await require_game(request)
    require_public(game, arena.clock.now(), "replay")
    async with arena.database.read() as connection:
        names = await names_of(connection, game.players)
    players = [names[player] for player in game.players]
    log = await packed_log(arena.database, arena.workers, game)
    compress = "gzip" in request.headers.get("accept-encoding", "")
    body = await log.lane.run(_document, game, players, log.packed, compress)
    headers = {"Cache-Control": "no-store"} | ({"Content-Encoding": "gzip"} if compress else {})
    return Response(body, headers=headers, media_type="application/json")


def _document(game: Game, players: list[PlayerName], packed: bytes, compress: bool) -> bytes:
    """It can run to megabytes, so it is encoded in the worker too."""
    log = unpack_log(packed)
    if len(log) > MAX_COMMANDS:
        raise RefusalError("replay_too_long", f"A replay holds at most {MAX_COMMANDS:,} moves.")
    document = {
        "id": game.id,
        "settings": views.settings_view(game.settings),
        "started_at": datetime.fromtimestamp(game.started_ms / 1000, UTC),
        "players": players,
        "seed": game.seed,
        "commitment": commitment(game.seed),
        **msgspec.structs.asdict(replay_of(game.match_at_start(), log)),
    }
    body = msgspec.json.encode(document)
    return gzip.compress(body, compresslevel=3) if compress else body


ROUTES = [Route("/api/v1/games/{id}/replay", show_replay)]
