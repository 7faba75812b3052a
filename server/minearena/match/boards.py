"""The kinds of board: how each is made from a seed, read back, and reasoned about."""

from collections.abc import Callable
from functools import partial

from minearena.game import midgame
from minearena.game.advice import Hint, Verdict
from minearena.game.board import Board
from minearena.game.generator import race_board
from minearena.game.play import Play
from minearena.match.settings import Settings
from minearena.solver.grades import graded_board
from minearena.solver.hints import hint
from minearena.solver.judge import judge
from minearena.solver.position import Position


def make_board(seed: str, settings: Settings) -> Board:
    """Too slow for the event loop."""
    if settings.grade is not None:
        return graded_board(seed, settings.size, settings.grade)
    return race_board(seed, settings.size, no_guess=settings.no_guess)


def unpack_board(packed: bytes) -> Board:
    if packed[0] == midgame.FORMAT:
        return midgame.Midgame.unpack(packed)
    return Board.unpack(packed)


def judging(play: Play, targets: int) -> Callable[[], Verdict]:
    """A job for a worker process. It holds nothing that the player cannot see."""
    return partial(judge, Position.of(play), targets)


def hinting(play: Play, flags: int) -> Callable[[], Hint | None]:
    """Likewise."""
    return partial(hint, Position.of(play), flags)
