"""What a series, a player or a tournament has on air, and the replay between its games."""

from functools import partial
from typing import Annotated

from starlette.requests import Request
from starlette.responses import Response

from minearena.common.errors import RefusalError
from minearena.common.identifiers import read_room_code
from minearena.common.text import gettext
from minearena.engine.match.replay import Replay
from minearena.engine.match.views import settings_view
from minearena.features.accounts.identity import Identity, ViewerId
from minearena.features.broadcasts.highlights import (
    HighlightFacts,
    HighlightStory,
    encode_highlights,
)
from minearena.features.broadcasts.service import Broadcast, Broadcasts, WhoAsks
from minearena.features.challenges.service import Challenges
from minearena.features.games.finished import play_again, require_public
from minearena.features.games.routes import UnseenGame, accepts_gzip, replay_response
from minearena.node.feature import Node
from minearena.store.former_guests import names_in_game
from minearena.web.result_cache import ResultCache
from minearena.web.routing import From, Routes, joined


def _asker(identity: Identity) -> WhoAsks:
    async def who_asks() -> str | None:
        viewer = await identity.find_viewer()
        return viewer.id if viewer else None

    return who_asks


Asker = Annotated[WhoAsks, From(_asker)]

routes = Routes()


@routes.add("GET /api/v1/broadcasts/t/{id}", "What a tournament has on air")
async def show_tournament(id: str, asker: Asker, broadcasts: Broadcasts) -> Broadcast:
    """`games` has up to 12 that are under way or about to start. In a knockout, later rounds come
    first, then games that can decide a tie, then higher seeds. Otherwise the leaders' come first.
    `recent` has the latest that are over, each with its `game`.

    A side's `score` is its wins in a knockout's tie, and otherwise its points. `rounds_left` is 0
    in a final, and `number` counts the games of a tie. An answer may be half a second old.
    """
    return await broadcasts.of_tournament(id, asker)


@routes.add("GET /api/v1/broadcasts/room/{code}", "What a series has on air")
async def show_series(code: str, asker: Asker, broadcasts: Broadcasts) -> Broadcast:
    """For a game of a knockout, it follows the tie into its later rooms. The event's `id` is null
    if the tournament is only by link. Any other room is its own series, and has no `event`.
    """
    return await broadcasts.of_room(read_room_code(code), asker)


@routes.add("GET /api/v1/broadcasts/player/{id}", "What a player has on air")
async def show_player(id: str, asker: Asker, broadcasts: Broadcasts) -> Broadcast:
    """It is like the answer for their room, if your friends list, the watch list or a tournament's
    page would give you that room. Otherwise `games` is empty, as it is if they appear offline or
    either of you blocks the other.
    """
    return await broadcasts.of_player(id, asker)


@routes.add(
    "GET /api/v1/broadcasts/games/{id}",
    "A finished game's highlights",
    gives=[joined("HighlightsDocument", HighlightFacts, Replay, HighlightStory)],
)
async def show_highlights(
    request: Request, game: UnseenGame, viewer: ViewerId, node: Node, cache: ResultCache
) -> Response:
    """It has the form of a replay, with only the steps of `seats`, which in a race are the first
    four. In `highlights`, the turning point is one of `passed`, `slipped` and `resigned`: `seat`
    is then the winner, and `rival` is who was passed, slipped or resigned.

    A page shows this unasked, so it never marks an attempt at a challenge as aided. Where the
    replay would do that, this is refused with `board_secret`.
    """
    require_public(game, node.clock.now(), gettext("replay"))
    if await node.service(Challenges).spoiled_by(game, viewer):
        message = gettext("This board is a challenge that you can still play, so it is not shown.")
        raise RefusalError("board_secret", message)
    async with node.database.read() as connection:
        names, _ = await names_in_game(connection, game.players)
    facts = HighlightFacts(settings_view(game.settings), names, game.void)
    compress = accepts_gzip(request)
    lane = node.workers.documents
    make = partial(play_again, node.database, lane, game, encode_highlights, facts, compress)
    key = f"highlights {game.id} {game.void} {compress} {names}"
    return replay_response(await cache.get(request, key, make), compress)
