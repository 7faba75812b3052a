"""The cells of a race that are a secret from nobody, and who opened each of them first."""

from minearena.engine.match import pictures
from minearena.engine.match.base import Match
from minearena.engine.protocol.outgoing import CommonCell


def so_far(match: Match) -> int:
    """What all who are still playing have opened. In the end, that is what anyone opened."""
    return among(match, match.opened_by_anyone)


def among(match: Match, cells: int) -> int:
    """Those of these opened cells that are common ground."""
    for contestant in match.seats:
        if contestant.state == "playing":
            cells &= contestant.play.opened
            if not cells:
                break
    return cells


def shown(match: Match, cells: int) -> list[CommonCell]:
    if match.board is None or not cells:
        return []
    first = {
        cell: contestant.id
        for contestant in match.seats
        if (opened_first := cells & contestant.opened_first)
        for cell in match.grid.cells(opened_first)
    }
    # Or a second tab would remember the numbers for a walker.
    forgets = match.settings.forgetful and match.family == "crossing" and not match.over
    return [
        (x, y, "?" if forgets else value, first.get((x, y)))
        for x, y, value in pictures.shown_cells(match.board, cells, 0)
    ]


def finished_map(match: Match) -> list[CommonCell]:
    """Empty unless it was a race. It is for a board that is no longer secret."""
    was_race = len(match.seats) > 1 and not match.one_board
    return shown(match, match.opened_by_anyone) if was_race else []
