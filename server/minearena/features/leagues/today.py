"""A day among a club's members: who has played, how they did, and who has not."""

import datetime

from msgspec import Struct

from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.dailies.schedule import CHALLENGES, Fixture
from minearena.features.leagues.handicap import adjusted_ms
from minearena.features.leagues.league import League, first_and
from minearena.features.leagues.scoring import Board

# Each list has the viewer too. A large club's whole table is on the daily's own page.
PLAYERS_SHOWN = 20


class ClubBoard(Struct):
    id: str
    variant: str | None
    # For the league.
    counts: bool
    finishers: int


class DayResult(Struct):
    # Null, like `place`, if the attempt was given up, held or voided.
    time_ms: int | None
    # What the handicap makes of the time, if there is one.
    adjusted_ms: int | None
    place: int | None


class DayLine(Struct):
    rank: int
    player: PlayerName
    points: int
    # In the order of `boards`, and null for one that is still to be played.
    results: list[DayResult | None]


class ClubDay(Struct):
    date: datetime.date
    boards: list[ClubBoard]
    played: list[DayLine]
    played_count: int
    waiting: list[PlayerName]
    waiting_count: int


def club_day(league: League, day: datetime.date, viewer_id: str | None) -> ClubDay:
    ranks, waiting = league.order_on(day)
    scoreboard = league.scoreboard
    boards = [
        ClubBoard(
            id=name,
            variant=Fixture(day, name).variant,
            counts=scoreboard.counts(day, name),
            finishers=len(scoreboard.boards[day, name].places),
        )
        for name in CHALLENGES
    ]
    played = [_line(league, day, player) for player in first_and(ranks, PLAYERS_SHOWN, viewer_id)]
    return ClubDay(day, boards, played, len(ranks), waiting[:PLAYERS_SHOWN], len(waiting))


def _line(league: League, day: datetime.date, player: str) -> DayLine:
    scoreboard = league.scoreboard
    return DayLine(
        rank=league.order_on(day).ranks[player],
        player=league.names[player],
        points=scoreboard.points_on(day, player),
        results=[_result(scoreboard.boards[day, name], player) for name in CHALLENGES],
    )


def _result(board: Board, player: str) -> DayResult | None:
    entry = board.entries.get(player)
    if entry is None:
        return None
    adjusted = None
    if entry.time_ms is not None and entry.par_ms is not None:
        adjusted = adjusted_ms(entry.time_ms, entry.par_ms, board.best_par_ms)
    return DayResult(entry.time_ms, adjusted, board.places.get(player))
