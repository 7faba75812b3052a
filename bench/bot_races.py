"""Races between the built-in bots through the real rules, as a spectator would see them go."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from minearena.engine.game.board import Board
from minearena.engine.game.generator import race_board
from minearena.engine.game.levels import LEVELS
from minearena.engine.match.commands import Move
from minearena.engine.match.modes.race import Race
from minearena.engine.match.settings import Settings
from minearena.engine.protocol.settings import OnMine
from minearena.engine.solver.position import Position
from minearena.features.bots.classic_player import Memory, plan
from minearena.features.bots.strengths import STRENGTHS, Strength

FIELDS = (2, 4, 8)
# On the smaller boards only, where so many runs take little time.
CROWD = 50
ON_MINE: tuple[OnMine, ...] = ("freeze", "out")
LOOKS_AT_A_RACE = 6


def races(seeds: list[str]) -> Iterator[dict[str, Any]]:
    """Racers never meet, so a few runs at a board make up many different fields."""
    for (number, seed), (level, size) in product(enumerate(seeds), LEVELS.items()):
        random = Random(f"{seed} {level}")
        # One board in four may need a guess.
        no_guess = random.random() < 0.75
        board = race_board(seed, size, no_guess=no_guess)
        rules = {rule: Settings("race", *size, no_guess=no_guess, on_mine=rule) for rule in ON_MINE}
        strengths = list(STRENGTHS.values())
        usual = number % len(strengths)
        neighbour = usual - 1 if usual else 1
        fields = (*FIELDS, CROWD) if size.mines <= LEVELS["intermediate"].mines else FIELDS
        equals, others = (
            [_run(rules["freeze"], board, strengths[grade], random) for _ in range(count)]
            for grade, count in ((usual, max(fields)), (neighbour, max(fields) // 2))
        )
        for on_mine, seats, equal in product(ON_MINE, fields, (True, False)):
            for _ in range(max(1, max(FIELDS) // seats)):
                unequal = 0 if equal else seats // 2
                field = random.sample(equals, seats - unequal) + random.sample(others, unequal)
                if seen := _watch(rules[on_mine], board, field, random):
                    groups = [level, f"{seats:2} racers", "equal" if equal else "unequal", on_mine]
                    yield {"groups": groups, **seen}


def _run(settings: Settings, board: Board, strength: Strength, random: Random) -> list[Move]:
    match = Race(settings, "", board, ["bot"])
    (bot,) = match.seats
    assert board.start is not None
    memory, at_ms = Memory(board.start), 0
    moves = []
    while bot.playing:
        clicks, memory = plan(Position.of(bot.play), set(), memory, strength, random)
        for pause_ms, _, cell in clicks:
            if bot.playing and not bot.play.opened & board.grid.bit(*cell):
                at_ms = max(at_ms, bot.frozen_until_ms) + pause_ms
                moves.append(Move(at_ms, 0, "open", *cell))
                match.apply(moves[-1])
    return moves


def _watch(
    settings: Settings, board: Board, field: list[list[Move]], random: Random
) -> dict[str, Any] | None:
    """The winner, and the race at random times before it was decided. None for a draw."""
    ids = [str(seat) for seat in range(len(field))]
    moves = [
        Move(move.at_ms, seat, move.action, move.x, move.y)
        for seat, run in enumerate(field)
        for move in run
    ]
    moves.sort(key=lambda move: move.at_ms)
    whole = Race(settings, "", board, ids)
    for move in moves:
        whole.apply(move)
        if whole.has_finisher or whole.over:
            break
    if not whole.winners():
        return None
    match = Race(settings, "", board, ids)
    looks = []
    for now_ms in sorted(random.randrange(move.at_ms) for _ in range(LOOKS_AT_A_RACE)):
        while moves[0].at_ms <= now_ms:
            match.apply(moves.pop(0))
        looks.append(_look(match, now_ms))
    return {"winner": whole.winners()[0].id, "looks": looks}


def _look(match: Race, now_ms: int) -> dict[str, Any]:
    """The arguments of `winChances`, from the history that a spectator's snapshot holds."""
    settings = match.settings
    views = [history.view() for history in match.histories]
    return {
        "racers": [
            {"id": seat.id, "state": seat.state, "curve": view.opened, "freezes": view.freezes}
            for seat, view in zip(match.seats, views, strict=True)
        ],
        "race": {
            "nowMs": now_ms,
            "safeCells": settings.width * settings.height - settings.mines,
            "minesPutOut": settings.on_mine == "out",
        },
    }
