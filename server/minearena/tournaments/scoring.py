"""From a game's result to each player's mark, and from marks to what the standings sort by."""

from collections.abc import Sequence
from typing import NamedTuple

from minearena.tournaments.model import Entrant, Mark, Outcome, Tournament

ARENA_POINTS: dict[Outcome, int] = {"win": 2, "draw": 1}
WINS_FOR_A_STREAK = 2
STILL_IN = 1_000


class Finish(NamedTuple):
    """One player's row of a stored result."""

    player: str
    rank: int
    resigned: bool
    moved: bool
    time_ms: int | None


class Tally(NamedTuple):
    """The standings sort by the first four, and then by seed."""

    lasted: int
    score: int
    wins: int
    best_ms: int | None
    games: int


def marks_for(
    game: str, round_number: int, finishes: Sequence[Finish], *, void: bool
) -> dict[str, Mark]:
    ranks = {each.player: each.rank for each in finishes if each.moved and not each.resigned}
    places = {
        player: 1 + sum(other < rank for other in ranks.values()) for player, rank in ranks.items()
    }
    leaders = sum(place == 1 for place in places.values())
    marks = {}
    for finish in finishes:
        place = places.get(finish.player)
        outcome: Outcome = "loss"
        if place == 1:
            outcome = "win" if leaders == 1 else "draw"
        elif not finish.moved and (finish.resigned or not places):
            outcome = "absent"
        if void:
            # A game that an outage voided ranks everyone first, and is nobody's fault.
            won = outcome == "win" and any(other.rank > 1 for other in finishes)
            marks[finish.player] = Mark(game, round_number, "annulled" if won else "void")
        else:
            field = len(finishes)
            marks[finish.player] = Mark(game, round_number, outcome, place, field, finish.time_ms)
    return marks


def points_of(tournament: Tournament, marks: Sequence[Mark]) -> list[int]:
    """For each mark."""
    if tournament.format == "arena":
        return _arena_points(marks)
    if tournament.format == "knockout":
        return [int(mark.outcome == "win") for mark in marks]
    return [mark.field + 1 - mark.place if mark.place else 0 for mark in marks]


def is_on_streak(marks: Sequence[Mark]) -> bool:
    latest = [mark.outcome for mark in marks if mark.counts][-WINS_FOR_A_STREAK:]
    return latest == ["win"] * WINS_FOR_A_STREAK


def tally(tournament: Tournament, entrant: Entrant) -> Tally:
    marks = entrant.marks
    return Tally(
        lasted=_lasted(entrant) if tournament.eliminates else STILL_IN,
        score=sum(points_of(tournament, marks)),
        wins=sum(mark.outcome == "win" for mark in marks),
        best_ms=min((mark.time_ms for mark in marks if mark.time_ms is not None), default=None),
        games=sum(mark.counts for mark in marks),
    )


def _arena_points(marks: Sequence[Mark]) -> list[int]:
    points, wins_in_a_row = [], 0
    for mark in marks:
        factor = 2 if wins_in_a_row >= WINS_FOR_A_STREAK else 1
        points.append(factor * ARENA_POINTS.get(mark.outcome, 0))
        if mark.counts:
            wins_in_a_row = wins_in_a_row + 1 if mark.outcome == "win" else 0
    return points


def _lasted(entrant: Entrant) -> int:
    """In half rounds, so that a voided win ranks below those who lost in that round."""
    if entrant.forfeited_round is not None:
        return 2 * entrant.forfeited_round - 1
    return STILL_IN if entrant.out_round is None else 2 * entrant.out_round
