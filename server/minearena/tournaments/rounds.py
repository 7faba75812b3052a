"""Rounds: everyone races one board at once, for points or to stay in."""

import math
from collections.abc import Sequence

from minearena.tournaments.model import Entrant, Plan, Seating, Tournament


def survivors(field: int, rounds_left: int) -> int:
    """As few drop out as will leave one player after the last round."""
    return field - math.ceil((field - 1) / rounds_left)


def advance(tournament: Tournament, entrants: Sequence[Entrant], now_ms: int) -> Plan:
    """Closes the round if it has been played, and seats the next when it is due."""
    if any(entrant.room for entrant in entrants):
        return Plan()
    last_round = tournament.rounds or 1
    places = {
        entrant.player_id: mark.place
        for entrant in entrants
        for mark in entrant.marks_in(tournament.round)
        if mark.counts
    }
    if places:
        if tournament.elimination:
            _drop_slowest(entrants, places, tournament.round, last_round)
        tournament.round += 1
    if tournament.round > last_round:
        return Plan(finished=True)
    if tournament.elimination:
        for entrant in entrants:
            if entrant.withdrawn and entrant.out_round is None:
                entrant.out_round = tournament.round
    if not all(entrant.is_rested(now_ms) for entrant in entrants):
        return Plan(finished=tournament.elimination and len(_field(entrants)) < 2)
    field = _field(entrants)
    return Plan([Seating(field, tournament.round)]) if len(field) >= 2 else Plan(finished=True)


def _field(entrants: Sequence[Entrant]) -> list[str]:
    return [each.player_id for each in entrants if each.status == "active" and not each.out_round]


def _drop_slowest(
    entrants: Sequence[Entrant], places: dict[str, int | None], played: int, last_round: int
) -> None:
    raced = [entrant for entrant in entrants if entrant.player_id in places]
    placed = [each for each in raced if places[each.player_id] and each.status != "removed"]
    placed.sort(key=lambda each: (places[each.player_id], each.seed))
    staying = {each.player_id for each in placed[: survivors(len(raced), last_round - played + 1)]}
    for entrant in raced:
        if entrant.player_id not in staying:
            entrant.out_round = played
