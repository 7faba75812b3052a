"""The rules that a room has chosen. Stored with each game, so new fields need defaults."""

from typing import Literal

from msgspec import Struct

from minearena.game.generator import FirstClick
from minearena.game.levels import Size, level_of

OnMine = Literal["freeze", "out"]


class Settings(Struct, frozen=True, omit_defaults=True):
    mode: str
    width: int
    height: int
    mines: int
    no_guess: bool
    on_mine: OnMine
    first_click: FirstClick = "safe"
    open_boards: bool = False
    best_of: int = 1
    grace_s: int = 60
    competitive: bool = False
    lives: int = 3
    # Somebody may know the board. The seed itself is kept apart, since settings are public.
    typed_seed: bool = False

    @property
    def size(self) -> Size:
        return Size(self.width, self.height, self.mines)

    @property
    def level(self) -> str | None:
        return level_of(self.size)
