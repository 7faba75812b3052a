"""The odds on a caster's boards.

They are worked out from the game's journal, in the lane of reviews. So any node can answer, and
neither the room nor a lane that a racer waits for has a part in it.
"""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import counted, gettext
from minearena.engine.game.grid import Cell
from minearena.engine.match.commands import Guess, Move, PackedCommand, unpack_command
from minearena.engine.match.modes import new_match
from minearena.engine.match.replay import Start
from minearena.engine.solver.budget import DEFAULT
from minearena.engine.solver.position import Position
from minearena.engine.solver.review import Kind, Reviewer
from minearena.features.games.finished import start_of
from minearena.features.reviews.document import Chances, chances_in
from minearena.features.reviews.turns import Turn, turns_of
from minearena.features.tournaments import casting
from minearena.features.tournaments.tables import heats
from minearena.node.feature import Node
from minearena.rooms.roster import Roster
from minearena.store.games import Game, command_pages, find_game
from minearena.store.rooms import find_room

MOST_BOARDS = 6


class LastClick(Struct):
    """The latest that tried to open a cell."""

    # As in a review.
    kind: Kind
    # The chance that it was safe.
    safety: float | None
    # The riskiest cell of a guess.
    cell: Cell | None


class RacerOdds(Struct):
    player: str
    chances: Chances
    last_click: LastClick | None


class LiveOdds(Struct):
    game: str
    racers: list[RacerOdds]


async def odds_for(node: Node, heat_id: str, caster_id: str, player_ids: Sequence[str]) -> bytes:
    async with node.database.read() as connection:
        game = await _require_cast_game(connection, heat_id, caster_id)
    wanted = list(dict.fromkeys(player_ids)) or game.players[:MOST_BOARDS]
    if len(wanted) > MOST_BOARDS:
        message = counted("Ask for at most {count} players at a time.", count=MOST_BOARDS)
        raise RefusalError("bad_request", message)
    if not set(wanted) <= set(game.players):
        raise RefusalError("no_such_player", gettext("That player is not in this game."))
    log = [command async for page in command_pages(node.database, game) for command in page]
    answer = await node.workers.reviews.run(_encode_odds, game.id, start_of(game), log, wanted)
    # Meanwhile the caster may have been dismissed, or the game's end may have cleared its journal.
    async with node.database.read() as connection:
        await _require_cast_game(connection, heat_id, caster_id)
    return answer


async def _require_cast_game(connection: AsyncConnection, heat_id: str, caster_id: str) -> Game:
    casts = is_id(heat_id) and (heat_id, caster_id) in await casting.casting_in(
        connection, [heat_id]
    )
    if not casts:
        raise RefusalError("forbidden", gettext("Only the tournament's casters get live odds."))
    code = await connection.scalar(select(heats.c.room).filter_by(id=heat_id))
    stored = await find_room(connection, code)
    roster = Roster.from_json(stored.roster) if stored else None
    if roster and caster_id not in roster.casters:
        message = gettext("One of this game's players has not agreed to the casters.")
        raise RefusalError("forbidden", message)
    game = await find_game(connection, roster.game) if roster and roster.game else None
    if game is None or game.finished_ms is not None:
        raise RefusalError("no_live_odds", gettext("That game is not under way."))
    if game.settings.variant:
        raise RefusalError("no_live_odds", gettext("There are odds only by the classic rules."))
    return game


def _encode_odds(
    game_id: str, start: Start, log: Sequence[PackedCommand], player_ids: Sequence[str]
) -> bytes:
    match = new_match(*start)
    racers = [match.contestants[player_id] for player_id in player_ids]
    seats = {racer.seat for racer in racers}
    # No racer's move changes another's board, and fifty would take long to play again.
    commands = (
        command
        for command in map(unpack_command, log)
        if not isinstance(command, Move | Guess) or command.seat in seats
    )
    latest = {turn.player.id: turn for turn in turns_of(match, commands) if turn.attempt}
    found = [
        RacerOdds(racer.id, chances_in(Position.of(racer.play)), _judged(latest.get(racer.id)))
        for racer in racers
    ]
    return msgspec.json.encode(LiveOdds(game_id, found))


def _judged(turn: Turn | None) -> LastClick | None:
    if turn is None or turn.attempt is None:
        return None
    finding = Reviewer(turn.player.play.board, DEFAULT).examine(turn.attempt)
    return LastClick(finding.kind, finding.safety, finding.cell)
