"""Crossing, alone or as a race. To reach the goal is to have cleared the field."""

from collections.abc import Callable
from functools import partial

from minearena.common.text import counted, gettext
from minearena.engine.crossing.field import GRID, MINE_COUNTS, Field
from minearena.engine.crossing.generator import make_field
from minearena.engine.crossing.walk import Walk
from minearena.engine.game.board import Board
from minearena.engine.game.levels import Size
from minearena.engine.game.play import Play
from minearena.engine.match.base import Match
from minearena.engine.match.contestant import Contestant
from minearena.engine.match.modes.race import Race
from minearena.engine.match.modes.solo import Solo
from minearena.engine.match.settings import Settings
from minearena.engine.protocol.settings import bad_settings


class _Crossing(Match):
    """A contestant's `opened` is the ground gained.

    That counts up the same way on every route, so it tells a rival nothing of where to walk.
    """

    family = "crossing"
    bots_play = False
    sets_best_times = False
    default_size = Size(GRID.width, GRID.height, 20)
    default_no_guess = True
    default_on_mine = "out"

    @classmethod
    def checked(cls, settings: Settings) -> Settings:
        width, height, mines = settings.size
        if (width, height) != (GRID.width, GRID.height):
            raise bad_settings(
                gettext(
                    "A Crossing field is always {size}, not {asked}.",
                    size=f"{GRID.width}x{GRID.height}",
                    asked=f"{width}x{height}",
                )
            )
        if mines not in MINE_COUNTS:
            raise bad_settings(
                counted(
                    "A Crossing field has {least} to {count} mines, not {mines}.",
                    least=MINE_COUNTS[0],
                    count=MINE_COUNTS[-1],
                    mines=mines,
                )
            )
        if not settings.no_guess:
            raise bad_settings(
                gettext(
                    "A Crossing field always has a route that needs no guess, so no_guess cannot "
                    "be off."
                )
            )
        if settings.hints:
            raise bad_settings(gettext("A Crossing field has no hints."))
        return settings

    @classmethod
    def board_maker(cls, seed: str, settings: Settings) -> Callable[[], Board]:
        return partial(make_field, seed, settings.mines, settings.orthogonal)

    def _count_at_start(self, play: Play) -> int:
        return 0

    def _new_play(self) -> Walk:
        assert isinstance(self.board, Field)
        return Walk(self.board, self.settings.forgetful)

    def _settle(self, contestant: Contestant, clock_ms: int) -> None:
        assert isinstance(contestant.play, Walk)
        contestant.opened = contestant.play.gained
        super()._settle(contestant, clock_ms)


class SoloCrossing(_Crossing, Solo):
    pass


class CrossingRace(_Crossing, Race):
    routes_are_secret = True
