"""How a match ended: its standings, and the message that announces them."""

from collections.abc import Mapping

from msgspec.structs import replace

from minearena.engine.game import statistics
from minearena.engine.game.play import Play
from minearena.engine.match import common_ground
from minearena.engine.match.base import Match
from minearena.engine.match.contestant import Contestant
from minearena.engine.match.pace import BLIND_MS
from minearena.engine.match.views import difficulty, letters
from minearena.engine.protocol import outgoing


def result(
    match: Match, game_id: str, players: Mapping[str, outgoing.PlayerName], now_ms: int
) -> outgoing.Result:
    places = standings(match, players)
    message = outgoing.Result(game_id, places, match.ranked, match.interrupted, match.void)
    if match.settings.keeps_board_secret(now_ms):
        message.standings = while_secret(places)
        return message
    message.seed = match.seed
    if match.board is not None:
        message.mines = match.board.mine_cells()
        message.bbbv = statistics.bbbv(match.board) if match.board.has_bbbv else None
    message.difficulty, message.letters = difficulty(match), letters(match)
    message.common = common_ground.finished_map(match)
    return message


def while_secret(places: list[outgoing.Standing]) -> list[outgoing.Standing]:
    """Without the figures that depend on hidden cells."""
    return [replace(standing, solved_bbbv=None, nf=None) for standing in places]


def standings(match: Match, players: Mapping[str, outgoing.PlayerName]) -> list[outgoing.Standing]:
    """With figures that depend on hidden cells: for the store, or once the board is public."""
    return [
        outgoing.Standing(
            player=contestant.id,
            name=players[contestant.id].name,
            guest=players[contestant.id].guest,
            rank=rank,
            time_ms=contestant.time_ms,
            state=contestant.state,
            played_ms=contestant.stopped_ms,
            opened=contestant.opened,
            mistakes=contestant.mistakes,
            points=match.points_of(contestant),
            clicks=outgoing.ClickCounts(
                contestant.clicks.left, contestant.clicks.right, contestant.clicks.chord
            ),
            solved_bbbv=_solved_bbbv(contestant.play),
            nf=not contestant.ever_flagged & contestant.play.board.mines,
            hints=contestant.hints,
            bot=players[contestant.id].bot,
            held="speed" if _is_too_fast(match, contestant, players[contestant.id]) else None,
        )
        for contestant, rank in match.ranks().items()
    ]


def _is_too_fast(match: Match, contestant: Contestant, player: outgoing.PlayerName) -> bool:
    # A bot is labelled as one, and neither it nor a file from elsewhere is on any table.
    if match.void or player.bot or not match.played_here:
        return False
    time_ms = contestant.time_ms
    # Clicks made during an outage are off the clock. Only these tables would list that time.
    is_listed = match.counts_for in ("daily", "challenge", "sealed")
    if time_ms is not None and match.interrupted and not is_listed:
        time_ms += BLIND_MS
    late = match.lays_mines_late(match.settings)
    return contestant.pace.is_beyond_any_hand(time_ms, first_open_starts_clock=late)


def _solved_bbbv(play: Play) -> int | None:
    return statistics.solved_bbbv(play.board, play.opened) if play.board.has_bbbv else None
