"""A game's settings as they are stored. `protocol/settings.py` declares those that players see."""

from minearena.engine.game.levels import Size, level_of
from minearena.engine.protocol.settings import PublicSettings


class Settings(PublicSettings, frozen=True, omit_defaults=True):
    # Others can play the board for a result until this Unix time, which also ends this game.
    secret_until_ms: int | None = None

    @property
    def size(self) -> Size:
        return Size(self.width, self.height, self.mines)

    @property
    def board_recipe(self) -> tuple[object, ...]:
        """All that decides which board a seed gives."""
        return (self.size, self.no_guess, self.grade, self.variant, self.orthogonal)

    def keeps_board_secret(self, now_ms: int) -> bool:
        """Even once this game is over."""
        return self.secret_until_ms is not None and now_ms < self.secret_until_ms

    @property
    def level(self) -> str | None:
        return None if self.variant else level_of(self.size)
