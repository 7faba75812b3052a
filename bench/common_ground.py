"""Times a race's moves, from the command to its frames, with and without the common ground.

The baseline is the same race on a set board, which has no common ground. Nothing is sent.
"""

import argparse
import time
from random import Random

from msgspec.structs import replace

from minearena.engine.game.board import Board
from minearena.engine.game.generator import race_board
from minearena.engine.game.levels import LEVELS, Size
from minearena.engine.match import views
from minearena.engine.match.base import Match
from minearena.engine.match.commands import Move
from minearena.engine.match.modes import new_match
from minearena.engine.match.settings import Settings
from minearena.engine.protocol.codec import frame
from minearena.engine.protocol.outgoing import Snapshot

RACES = [(LEVELS["expert"], 2), (LEVELS["expert"], 50), (Size(100, 100, 2000), 50)]
MOST_MOVES = 20_000


def start(settings: Settings, board: Board, players: int) -> Match:
    return new_match(settings, "seed", board, [f"player {seat:05}" for seat in range(players)])


def moves_of(match: Match, board: Board) -> list[Move]:
    """All work across the board from its top, each a little differently, and nobody finishes."""
    random, moves = Random(0), list[Move]()
    while len(moves) < MOST_MOVES:
        racer = random.choice(match.seats)
        closed = board.grid.cells(board.safe & ~racer.play.opened)
        if len(closed) < 30:
            break
        at_ms = len(moves) * 300 // len(match.seats)
        moves.append(Move(at_ms, racer.seat, "open", *random.choice(closed[:8])))
        match.apply(moves[-1])
    return moves


def move_us(match: Match, moves: list[Move], onlookers: bool) -> float:
    began = time.process_time()
    for move in moves:
        for notice in views.announce(match, match.apply(move), move, onlookers=onlookers):
            frame(notice.message)
    return (time.process_time() - began) / len(moves) * 1e6


def snapshot_ms(match: Match) -> tuple[float, int]:
    """A spectator's, and its size in bytes."""
    settings = views.settings_view(match.settings)
    snapshot = Snapshot(
        "", None, [], [], 0, settings, None, False, phase="playing", you="", seated=False
    )
    began = time.process_time()
    views.show_position(snapshot, match, None, 0)
    size = len(frame(snapshot))
    return (time.process_time() - began) * 1000, size


def row(size: Size, players: int, rounds: int) -> str:
    settings = Settings("race", *size, no_guess=False, on_mine="freeze")
    board = race_board("seed", size, no_guess=False)
    moves = moves_of(played := start(settings, board, players), board)
    cases = [(replace(settings, fixture="set"), False), (settings, False), (settings, True)]
    timings = [
        [move_us(start(rules, board, players), moves, watched) for rules, watched in cases]
        for _ in range(rounds)
    ]
    baseline, unwatched, watched = map(min, zip(*timings, strict=True))
    took_ms, length = snapshot_ms(played)
    ratios = f"{unwatched / baseline:.2f} | {watched / baseline:.2f}"
    snapshot = f"{took_ms:.2f} | {length / 1000:.0f}"
    return f"| {size.width}x{size.height} | {players} | {baseline:.1f} | {ratios} | {snapshot} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="of which the quickest counts")
    rounds = parser.parse_args().rounds
    print("| Board | Racers | Baseline, µs a move | Unwatched | Watched | Snapshot ms | KB |")
    print("|---|---|---|---|---|---|---|")
    for size, players in RACES:
        print(row(size, players, rounds), flush=True)


if __name__ == "__main__":
    main()
