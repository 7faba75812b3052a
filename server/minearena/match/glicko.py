"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system", whose symbols are kept."""

import math
from collections.abc import Sequence
from typing import NamedTuple

FIRST_RATING = 1500.0
FIRST_DEVIATION = 500.0
FIRST_VOLATILITY = 0.09
TAU = 0.75
PROVISIONAL_DEVIATION = 110

WIN, DRAW, LOSS = 1.0, 0.5, 0.0

# Rating points to one unit of the scale on which the formulas work.
_SCALE = 400 / math.log(10)
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float = FIRST_RATING
    deviation: float = FIRST_DEVIATION
    volatility: float = FIRST_VOLATILITY
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_DEVIATION


class Outcome(NamedTuple):
    rival: Rating
    score: float


def score_of(rank: int, rivals_rank: int) -> float:
    if rank == rivals_rank:
        return DRAW
    return WIN if rank < rivals_rank else LOSS


def rate(player: Rating, outcomes: Sequence[Outcome], tau: float = TAU) -> Rating:
    """The rating after one rating period, which holds at least one outcome."""
    information = surprise = 0.0
    for rival, score in outcomes:
        weight = 1 / math.sqrt(1 + 3 * (rival.deviation / _SCALE / math.pi) ** 2)
        odds_against = math.exp(weight * (rival.rating - player.rating) / _SCALE)
        expected = 1 / (1 + odds_against)
        # Not E(1 - E), which rounds to zero for a heavy favourite.
        information += weight**2 * expected**2 * odds_against
        surprise += weight * (score - expected)
    phi = player.deviation / _SCALE
    volatility = _volatility(player.volatility, phi, 1 / information, surprise / information, tau)
    new_phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    return Rating(
        rating=player.rating + _SCALE * new_phi**2 * surprise,
        # Nobody is less known than a newcomer.
        deviation=min(_SCALE * new_phi, FIRST_DEVIATION),
        volatility=volatility,
        games=player.games + len(outcomes),
    )


def _volatility(sigma: float, phi: float, variance: float, delta: float, tau: float) -> float:
    """Step 5: the root of `f`, by the Illinois method. `x` is the log of a squared volatility."""
    start = math.log(sigma**2)
    excess = delta**2 - phi**2 - variance

    def f(x: float) -> float:
        squared = math.exp(x)
        pull = squared * (excess - squared) / (2 * (phi**2 + variance + squared) ** 2)
        return pull - (x - start) / tau**2

    if excess > 0:
        b = math.log(excess)
    else:
        b = start - tau
        while f(b) < 0:
            b -= tau
    a, f_a, f_b = start, f(start), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return math.exp(a / 2)
