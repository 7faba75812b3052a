"""Where the boards and the players' lines go, within the largest picture that is made."""

from math import ceil
from typing import NamedTuple

MAX_WIDTH, MAX_HEIGHT = 1000, 800
MARGIN, HEADER, FOOTER, LINE, BORDER = 18, 54, 36, 40, 5
_MIN_WIDTH = 480
_MIN_LINE_WIDTH = 210
_LARGEST_CELL = 44
# With smaller cells than this, two boards say more than four.
_SMALLEST_IN_A_CROWD = 14
# Enough to read, so that boards stay side by side rather than grow.
_COMFORTABLE_CELL = 15


class Layout(NamedTuple):
    size: tuple[int, int]
    cell: int
    # The top left corner of each board's first cell, and of each player's line.
    boards: list[tuple[int, int]]
    lines: list[tuple[int, int]]
    line_width: int


def side_by_side(columns: int, rows: int, players: int) -> Layout:
    """A board for each of the leaders, under their line."""

    def cell_for(across: int, count: int) -> int:
        down = ceil(count / across)
        width = (MAX_WIDTH - MARGIN) // across - MARGIN
        height = (MAX_HEIGHT - HEADER - FOOTER + MARGIN) // down - LINE - MARGIN
        return _cell_within(width, height, columns, rows)

    if players > 2 and cell_for(2, players) < _SMALLEST_IN_A_CROWD:
        players = 2
    in_a_row = players < 3 or (players == 3 and cell_for(3, 3) >= _COMFORTABLE_CELL)
    across = players if in_a_row else 2
    cell = cell_for(across, players)
    board_width, board_height = columns * cell + 2 * BORDER, rows * cell + 2 * BORDER
    pane = max(board_width, _MIN_LINE_WIDTH, (_MIN_WIDTH - MARGIN) // across - MARGIN)
    pitch = LINE + board_height + MARGIN
    lines = [
        (MARGIN + number % across * (pane + MARGIN), HEADER + number // across * pitch)
        for number in range(players)
    ]
    boards = [(x + (pane - board_width) // 2 + BORDER, y + LINE + BORDER) for x, y in lines]
    size = (MARGIN + across * (pane + MARGIN), lines[-1][1] + LINE + board_height + FOOTER)
    return Layout(size, cell, boards, lines, pane)


def one_board(columns: int, rows: int, players: int) -> Layout:
    """The leaders' lines in pairs, over the board that they share."""
    top = HEADER + ceil(players / 2) * LINE
    cell = _cell_within(MAX_WIDTH - 2 * MARGIN, MAX_HEIGHT - top - FOOTER, columns, rows)
    width = max(_MIN_WIDTH, columns * cell + 2 * (BORDER + MARGIN))
    line_width = (width - MARGIN) // min(2, players) - MARGIN
    lines = [
        (MARGIN + number % 2 * (line_width + MARGIN), HEADER + number // 2 * LINE)
        for number in range(players)
    ]
    size = (width, top + rows * cell + 2 * BORDER + FOOTER)
    return Layout(size, cell, [((width - columns * cell) // 2, top + BORDER)], lines, line_width)


def _cell_within(width: int, height: int, columns: int, rows: int) -> int:
    return min(_LARGEST_CELL, (width - 2 * BORDER) // columns, (height - 2 * BORDER) // rows)
