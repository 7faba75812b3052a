"""Finished games of every kind, played by a script at a human pace."""

import random

from msgspec.structs import replace

from minearena.common.identifiers import new_id
from minearena.engine.crossing.field import GOAL, START, neighbours
from minearena.engine.match import outcome
from minearena.engine.match.commands import Move, Timeout
from minearena.engine.match.configure import configure, default_settings
from minearena.engine.match.modes import mode_of, new_match
from minearena.engine.protocol.incoming import SettingsRequest
from minearena.engine.protocol.outgoing import PlayerName
from minearena.store.results import FinishedGame
from tests.support.rankings import record


async def stored(server, mode, *names, **asked):
    """Such a game between new guests, in the database. Gives its id, and them."""
    players = [await server.guest(name) for name in names]
    match = played(mode, [player.id for player in players], **asked)
    named = {player.id: PlayerName(player.id, player.name, True) for player in players}
    winners = {contestant.id for contestant in match.winners()}
    standings = outcome.standings(match, named)
    game = FinishedGame(new_id(), match, standings, winners, server.clock.now())
    await record(server, game)
    return game.id, players


def played(mode, players, **asked):
    """Later seats are slower, and the second seat hits a mine."""
    rules = default_settings("race" if mode == "duel" else mode)
    settings = replace(configure(rules, SettingsRequest(**asked)), mode=mode)
    board = mode_of(settings).board_maker("seed", settings)()
    match, chance = new_match(settings, "seed", board, players), random.Random(1)
    at_ms = 0
    while not match.over:
        at_ms += 350
        for contestant in match.seats:
            if match.over or not match.can_move(contestant, at_ms):
                continue
            if chance.random() * (1 + contestant.seat / 6) < 0.9:
                match.apply(Move(at_ms, contestant.seat, *_next_move(match, contestant, chance)))
        if not match.over and at_ms >= match.deadline_at_ms:
            match.apply(Timeout(at_ms))
    return match


def _next_move(match, contestant, chance):
    play, grid, mines = contestant.play, match.grid, match.board.mines
    if match.family == "crossing":
        return "open", *_route(match.board)[len(play.trail)]
    closed = grid.everything & ~(play.opened | play.detonated | play.flags)
    if match.family == "flags":
        return "open", *chance.choice(grid.cells(closed))
    near = closed & grid.spread(play.opened)
    cell = grid.cells(near or closed & ~mines)[0]
    blunders = contestant.seat == 1 and not contestant.mistakes and contestant.moves > 8
    return "flag" if grid.bit(*cell) & mines and not blunders else "open", *cell


def _route(field):
    routes = [[START]]
    for route in routes:
        for cell in field.grid.cells(neighbours(route[-1], field.orthogonal) & ~field.mines):
            if all(cell != known[-1] for known in routes):
                routes.append([*route, cell])
    return next(route for route in routes if route[-1] == GOAL)
