"""Boards from seeds."""

from typing import Literal

from minearena.errors import RefusalError
from minearena.game.board import Board
from minearena.game.draws import Draws
from minearena.game.grid import Cell, Grid
from minearena.game.levels import MAX_SIDE, Size
from minearena.game.walkthrough import Walkthrough

GENERATOR_VERSION = 1

FirstClick = Literal["blind", "safe", "opening"]


def check_size(size: Size, *, no_guess: bool, first_click: FirstClick = "opening") -> None:
    width, height, mines = size
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise RefusalError("bad_settings", f"Width and height must be from 1 to {MAX_SIDE}.")
    most = width * height - (10 if first_click == "opening" or no_guess else 1)
    if no_guess:
        most = min(most, width * height // 3)
    if not 1 <= mines <= most:
        raise RefusalError("bad_settings", f"A {width}x{height} board takes 1 to {most} mines.")


def race_board(seed: str, size: Size, *, no_guess: bool) -> Board:
    check_size(size, no_guess=no_guess)
    grid = Grid.of(size.width, size.height)
    draws = Draws(seed)
    for _ in range(5000):
        start = draws.one(grid.everything)
        mines = draws.subset(grid.everything ^ grid.spread(start), size.mines)
        board = Board(grid, mines, grid.cells(start)[0])
        if no_guess and not Walkthrough(grid, mines, start).advance():
            continue
        if grid.flood(start, through=board.zeros, within=board.safe) != board.safe:
            return board
    raise RefusalError("no_board", "No such board was found. Try fewer mines.")


def classic_board(seed: str, size: Size, first_click: FirstClick, cell: Cell) -> Board:
    check_size(size, no_guess=False, first_click=first_click)
    grid = Grid.of(size.width, size.height)
    spared = {"blind": 0, "safe": grid.bit(*cell), "opening": grid.around(*cell)}[first_click]
    return Board(grid, Draws(seed).subset(grid.everything ^ spared, size.mines))
