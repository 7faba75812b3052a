"""An attempt's pace as a short strip, which can be shown to those who have yet to play the board.

Cells opened over time would show where the openings are, and a count of clicks is close to the
3BV. So the strip is made from when the player clicked, and from nothing that a click did, except
that it was a mistake. Its parts are only ranked against each other: every strip has as many quick
and slow parts as any other, however many clicks went into it.

Worker processes run this, so it keeps clear of the web and SQL libraries.
"""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal

import msgspec

from minearena.engine.match.base import Match
from minearena.engine.match.commands import Guess, Move, unpack_log

Pace = Literal["quick", "steady", "slow", "mistake"]

# What the parts get, from the one with the most clicks to the one with the fewest.
BY_RANK: tuple[Pace, ...] = ("quick",) * 3 + ("steady",) * 3 + ("slow",) * 2
PARTS = len(BY_RANK)


def encode_pace(match: Match, packed_log: bytes) -> bytes:
    """`match` has one seat, and is at its start."""
    player = match.seats[0]
    clicks_ms, mistakes_ms = [], []
    for command in unpack_log(packed_log):
        mistakes = player.mistakes
        match.apply(command)
        if isinstance(command, Move | Guess):
            clicks_ms.append(match.clock_ms(command.at_ms))
        if player.mistakes > mistakes:
            mistakes_ms.append(match.clock_ms(command.at_ms))
    return msgspec.json.encode(strip_of(clicks_ms, mistakes_ms))


def strip_of(clicks_ms: Sequence[int], mistakes_ms: Sequence[int]) -> list[Pace]:
    """The time up to the last click, in equal parts. Empty if that took no time."""
    if not clicks_ms or clicks_ms[-1] <= 0:
        return []
    times, end_ms = [0, *clicks_ms], clicks_ms[-1]
    made = [_clicks_by(times, Fraction(end_ms * edge, PARTS)) for edge in range(PARTS + 1)]
    clicks = [after - before for before, after in pairwise(made)]
    busiest_first = sorted(range(PARTS), key=lambda part: -clicks[part])
    strip = [BY_RANK[busiest_first.index(part)] for part in range(PARTS)]
    for time_ms in mistakes_ms:
        strip[min(PARTS * time_ms // end_ms, PARTS - 1)] = "mistake"
    return strip


def _clicks_by(times: Sequence[int], moment: Fraction) -> Fraction:
    """A click is spread over the wait before it, so that few clicks leave no part empty."""
    made = bisect_right(times, moment) - 1
    if made == len(times) - 1:
        return Fraction(made)
    return made + (moment - times[made]) / (times[made + 1] - times[made])
