import pytest

from minearena.game.grid import Grid
from minearena.lessons.drills import ORIENTATIONS, example, make_round, orient
from minearena.solver.exact import solve
from minearena.solver.patterns import NAMES, pattern_at
from minearena.solver.position import Position


def assert_true_to_what_is_shown(pattern, drill):
    grid = Grid.of(len(drill.rows[0]), len(drill.rows))
    shown = {(x, y): drill.rows[y][x] for x, y in grid.cells(grid.everything)}
    numbers = {cell: int(symbol) for cell, symbol in shown.items() if symbol.isdigit()}
    flags = grid.mask(cell for cell, symbol in shown.items() if symbol == "F")
    position = Position(grid, drill.mines, grid.mask(numbers), numbers)
    odds = solve(position)
    assert grid.mask(one.cell for one in drill.answers if one.mine) | flags == odds.mines
    assert grid.mask(one.cell for one in drill.answers if not one.mine) == odds.safe != 0
    names = {one.cell: pattern_at(position, one.cell).id for one in drill.answers}
    assert [one.asked for one in drill.answers] == [name == pattern for name in names.values()]
    assert drill.answers[0].asked
    assert pattern == "single-number" or "single-number" not in names.values()


@pytest.mark.parametrize("pattern", NAMES)
def test_every_pattern_has_a_true_picture_and_a_round_of_drills_that_need_it(pattern):
    drills = make_round(pattern, "seed")
    for drill in [example(pattern), *drills]:
        assert_true_to_what_is_shown(pattern, drill)
    assert len(drills) == ORIENTATIONS
    shapes = {min(tuple(orient(one.rows, turn)) for turn in range(ORIENTATIONS)) for one in drills}
    assert len(shapes) >= ORIENTATIONS // 2, "they differ by more than their rotation"


def test_the_orientations_are_all_eight():
    assert len({tuple(orient(["ab", "cd"], turn)) for turn in range(ORIENTATIONS)}) == 8
