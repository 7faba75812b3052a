"""Who plays whom: close ratings first, and anyone at all after a long enough wait."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

FIRST_WINDOW = 100
WIDENING_PER_SECOND = 25
ANYONE_AFTER_MS = 30_000


class LevelRating(NamedTuple):
    level: str
    rating: float
    deviation: float


class Ticket(Struct, frozen=True):
    id: str
    player_id: str
    level: str
    rating: float
    deviation: float
    since_ms: int
    also: tuple[LevelRating, ...] = ()
    rival: str | None = None

    @property
    def levels(self) -> list[str]:
        return [self.level, *(other.level for other in self.also)]

    def by_level(self) -> list["Ticket"]:
        """As if it were a ticket for each of its levels, all with the same id."""
        if not self.also:
            return [self]
        own = LevelRating(self.level, self.rating, self.deviation)
        return [Ticket(self.id, self.player_id, *each, self.since_ms) for each in (own, *self.also)]


Pair = tuple[Ticket, Ticket]


def window(ticket: Ticket, now_ms: int) -> float:
    """How far from its own rating a ticket looks for an opponent."""
    waited_ms = max(0, now_ms - ticket.since_ms)
    if waited_ms >= ANYONE_AFTER_MS:
        return math.inf
    return FIRST_WINDOW + ticket.deviation + WIDENING_PER_SECOND * waited_ms / 1000


def pair_up(
    tickets: Iterable[Ticket], now_ms: int, blocks: Mapping[str, Container[str]] | None = None
) -> list[Pair]:
    """Longest wait first, each takes the nearest rating left, if that is within its window.

    `blocks` gives the players whom each must not meet. Both tickets of a pair are for its level.
    """
    blocks = blocks or {}
    in_turn = sorted(tickets, key=lambda ticket: ticket.since_ms)
    by_id = {ticket.id: ticket.by_level() for ticket in in_turn if ticket.rival is None}
    searches = [search for own in by_id.values() for search in own]
    levels: defaultdict[str, list[Ticket]] = defaultdict(list)
    for ticket in searches:
        levels[ticket.level].append(ticket)
    ladders = {level: _Ladder(waiting) for level, waiting in levels.items()}
    pairs = []
    for ticket in searches:
        rival = ladders[ticket.level].nearest(ticket, blocks.get(ticket.player_id, ()))
        if rival is not None and _gap(ticket, rival) <= window(ticket, now_ms):
            for taken in by_id.pop(ticket.id) + by_id.pop(rival.id):
                ladders[taken.level].remove(taken)
            pairs.append((ticket, rival))
    # Last, so that two accomplices cannot use a choice to avoid a rival whom the queue has found.
    left = {(each.player_id, each.level): each for own in by_id.values() for each in own}
    for ticket in in_turn:
        if ticket.rival is not None and ticket.rival not in blocks.get(ticket.player_id, ()):
            rival = left.get((ticket.rival, ticket.level))
            if rival is not None and rival.id in by_id:
                del by_id[rival.id]
                pairs.append((ticket, rival))
    return pairs


def _gap(one: Ticket, other: Ticket) -> float:
    return abs(one.rating - other.rating)


class _Ladder:
    """Tickets linked in order of rating, so that finding or removing one takes constant time."""

    def __init__(self, tickets: list[Ticket]) -> None:
        rungs = sorted(tickets, key=lambda ticket: ticket.rating)
        self._below: dict[Ticket, Ticket | None] = dict(zip(rungs, [None, *rungs], strict=False))
        self._above: dict[Ticket, Ticket | None] = dict(zip(rungs, [*rungs[1:], None], strict=True))

    def nearest(self, ticket: Ticket, passed_over: Container[str]) -> Ticket | None:
        """None for a ticket that is alone, or has been removed."""
        neighbours = []
        for links in (self._below, self._above):
            other = links.get(ticket)
            while other is not None and other.player_id in passed_over:
                other = links[other]
            if other is not None:
                neighbours.append(other)
        return min(neighbours, key=lambda other: _gap(ticket, other), default=None)

    def remove(self, ticket: Ticket) -> None:
        below, above = self._below.pop(ticket), self._above.pop(ticket)
        if below is not None:
            self._above[below] = above
        if above is not None:
            self._below[above] = below
