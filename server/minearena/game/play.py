"""What a move does to a board."""

from typing import Literal, NamedTuple

from minearena.game.board import Board

Action = Literal["open", "flag", "unflag", "chord"]


class Effect(NamedTuple):
    """Masks of what one move changed."""

    opened: int
    detonated: int
    flagged: int
    unflagged: int


NO_EFFECT = Effect(0, 0, 0, 0)


class Play:
    """One board being played. It goes on after a mine: what a mine costs is the mode's business."""

    __slots__ = ("board", "detonated", "flags", "opened")

    def __init__(self, board: Board) -> None:
        self.board = board
        self.opened = 0
        self.flags = 0
        self.detonated = 0

    @property
    def cleared(self) -> bool:
        return self.opened == self.board.safe

    def apply(self, action: Action, x: int, y: int) -> Effect:
        """Make a move on a cell of the board. A move that the rules forbid does nothing."""
        bit = self.board.grid.bit(x, y)
        if action == "chord":
            return self._chord(x, y) if bit & self.opened else NO_EFFECT
        if bit & self.flags:
            if action != "unflag":
                return NO_EFFECT
            self.flags ^= bit
            return Effect(0, 0, 0, bit)
        if action == "unflag" or bit & self.opened or bit & self.detonated:
            return NO_EFFECT
        if action == "flag":
            self.flags |= bit
            return Effect(0, 0, bit, 0)
        return self._open(bit)

    def _chord(self, x: int, y: int) -> Effect:
        around = self.board.grid.around(x, y)
        marked = around & (self.flags | self.detonated)
        if marked.bit_count() != (around & self.board.mines).bit_count():
            return NO_EFFECT
        return self._open(around & ~(marked | self.opened))

    def _open(self, targets: int) -> Effect:
        board = self.board
        detonated = targets & board.mines
        opened = targets ^ detonated
        if opened & board.zeros:
            # A cascade leaves a wrongly flagged cell closed, and does not pass through it.
            closed = board.safe & ~(self.opened | self.flags)
            opened = board.grid.flood(opened, through=board.zeros, within=closed)
        self.opened |= opened
        self.detonated |= detonated
        return Effect(opened, detonated, 0, 0)
