"""What follows by logic from the numbers that a player can see.

These rules define "no-guess". They see no layout, trust no flag, and never use the mine total.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from minearena.engine.game.grid import Cell, Grid
from minearena.engine.game.play import Play


class View(NamedTuple):
    grid: Grid
    numbers: Mapping[Cell, int]  # every open cell
    mines: int = 0  # the mask of those already proved, or detonated


class Deduction(NamedTuple):
    """Masks of newly proved cells."""

    safe: int
    mines: int


class _Constraint(NamedTuple):
    """Exactly `mines` of the undecided `cells` around one number are mines."""

    cells: int
    mines: int


def deduce(view: View) -> Deduction:
    """One round of the simplest rule that proves anything. Both masks are 0 if neither does."""
    deduction = by_single_numbers(view)
    return deduction if deduction.safe or deduction.mines else by_pairs(view)


def by_single_numbers(view: View) -> Deduction:
    """A number that has all its mines, or needs all its closed neighbours."""
    safe = mines = 0
    for constraint in _constraints(view).values():
        if constraint.mines == 0:
            safe |= constraint.cells
        elif constraint.mines == constraint.cells.bit_count():
            mines |= constraint.cells
    return Deduction(safe, mines)


def by_pairs(view: View) -> Deduction:
    """Two nearby numbers, as in the 1-1 and 1-2 patterns.

    The cells that they share count for both, so their difference comes from the cells that only
    one touches. If it takes all of the first one's own cells, the second one's own are safe.
    """
    safe = mines = 0
    constraints = _constraints(view)
    for (x, y), first in constraints.items():
        for nearby in product(range(x - 2, x + 3), range(y - 2, y + 3)):
            second = constraints.get(nearby)
            if second is None:
                continue
            only_first = first.cells & ~second.cells
            if first.mines - second.mines == only_first.bit_count():
                mines |= only_first
                safe |= second.cells & ~first.cells
    return Deduction(safe, mines)


def _constraints(view: View) -> dict[Cell, _Constraint]:
    grid = view.grid
    opened = grid.mask(view.numbers)
    undecided = grid.everything & ~(opened | view.mines)
    constraints = {}
    for cell in grid.cells(opened & grid.spread(undecided)):
        around = grid.around(*cell)
        missing = view.numbers[cell] - (around & view.mines).bit_count()
        constraints[cell] = _Constraint(around & undecided, missing)
    return constraints


def reasoned_moves(board):
    """The moves of a player who clears a no-guess board by logic, and flags as they go."""
    grid, play, mines = board.grid, Play(board), 0
    play.apply("open", *board.start)
    while play.opened != board.safe:
        numbers = {cell: board.value(*cell) for cell in grid.cells(play.opened)}
        proved = deduce(View(grid, numbers, mines))
        assert proved.safe or proved.mines
        mines |= proved.mines
        yield from (("flag", *cell) for cell in grid.cells(proved.mines))
        for cell in grid.cells(proved.safe):
            if play.apply("open", *cell).opened:
                yield ("open", *cell)
