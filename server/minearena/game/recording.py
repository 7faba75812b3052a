"""A recorded game, and the statistics that come of playing it again."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from minearena.game.board import Board
from minearena.game.play import Action, Play
from minearena.game.statistics import Clicks, bbbv, islands, openings, solved_bbbv
from minearena.game.zini import zini

Outcome = Literal["won", "lost", "unfinished"]


class Move(NamedTuple):
    time_ms: int
    action: Action
    x: int
    y: int


class Recording(NamedTuple):
    board: Board
    moves: list[Move]


@dataclass(frozen=True, slots=True)
class Analysis:
    outcome: Outcome
    time_ms: int
    bbbv: int
    solved_bbbv: int
    openings: int
    islands: int
    zini: int
    nf: bool
    clicks: Clicks

    @property
    def bbbv_per_second(self) -> float | None:
        return self.solved_bbbv * 1000 / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        return self.solved_bbbv / self.clicks.total if self.clicks.total else None


def analyze(recording: Recording) -> Analysis:
    """Play by the classic rules: the first mine ends the game, and later moves do not count."""
    board = recording.board
    play = Play(board)
    clicks = Clicks()
    outcome: Outcome = "unfinished"
    ever_flagged = 0
    started_ms = None
    time_ms = 0
    for move in recording.moves:
        effect = play.apply(move.action, move.x, move.y)
        clicks.count(move.action)
        ever_flagged |= effect.flagged
        if started_ms is not None:
            time_ms = move.time_ms - started_ms
        elif effect.opened:
            started_ms = move.time_ms
        if effect.detonated or play.cleared:
            outcome = "lost" if effect.detonated else "won"
            break
    return Analysis(
        outcome=outcome,
        time_ms=time_ms,
        bbbv=bbbv(board),
        solved_bbbv=solved_bbbv(board, play.opened),
        openings=openings(board),
        islands=islands(board),
        zini=zini(board),
        nf=not ever_flagged & board.mines,
        clicks=clicks,
    )
