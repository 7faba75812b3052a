"""Whether a game was too lucky, or too quick, to be believed. docs/solver.md gives the reasons."""

from collections.abc import Iterable

# An honest game reaches these odds at most once in as many games, however it is played.
MARKED_ODDS = 10_000
# A player who knows the layout hits this share of the mines that chance would have them hit.
CHEATS_HIT_RATES = (0.0, 0.1, 0.3)

# Clicks that open something. The quickest of the recorded games keep up under 5.
HUMAN_OPENS_PER_SECOND = 15
# For a flurry on a board that is over in a moment.
FREE_OPENS = 8


def luck(guesses: Iterable[tuple[float, bool]]) -> float:
    """How much better knowing the layout explains the guesses than chance does, at its highest.

    Each guess is its safety and whether it hit a mine. They are read only until the odds are high
    enough to mark. Under chance the odds are a martingale, so Ville's inequality bounds their peak.
    """
    odds = dict.fromkeys(CHEATS_HIT_RATES, 1.0)
    highest = 1.0
    for safety, hit in guesses:
        if not 0 < safety < 1:
            continue
        for rate in odds:
            odds[rate] *= rate if hit else (1 - rate * (1 - safety)) / safety
        highest = max(highest, sum(odds.values()) / len(odds))
        if highest >= MARKED_ODDS:
            break
    return highest


def is_beyond_human_pace(opens: int, time_ms: int) -> bool:
    """Over a whole game, so that moves which a stalled network delivers at once do not count."""
    return opens > FREE_OPENS + HUMAN_OPENS_PER_SECOND * time_ms / 1000
