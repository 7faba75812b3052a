"""Recordings as matches, and players who know the layout."""

from minearena.game.play import Play
from minearena.match.commands import Move
from minearena.match.modes import new_match
from minearena.match.settings import Settings


def solo_on(board):
    """Ranked if its size is a standard level. `no_guess` only makes it keep the given layout."""
    settings = Settings("solo", *board.size, no_guess=True, on_mine="out")
    return new_match(settings, "", board, ["Racer"])


def log_of(recording):
    return [Move(time_ms, 0, *click) for time_ms, *click in recording.moves]


def knowing_log(board, order, pause_ms=400):
    """Opens the safe cells in this order, and never a mine."""
    play = Play.begun(board)
    cells = [cell for cell in order if board.safe & board.grid.bit(*cell)]
    clicks = [cell for cell in cells if play.apply("open", *cell).opened]
    return [Move(pause_ms * count, 0, "open", *cell) for count, cell in enumerate(clicks, start=1)]
