from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minearena.engine.match.history import (
    FIRST_INTERVAL_MS,
    MOST_FREEZES,
    MOST_POINTS,
    MOST_POINTS_IN_A_GAME,
    ProgressHistory,
)


@pytest.mark.parametrize("players", [2, 50])
@given(pauses=st.lists(st.integers(0, 5000), min_size=1, max_size=20))
def test_a_history_is_a_bounded_and_even_choice_of_the_true_counts(players, pauses):
    counts = list(zip(accumulate(pauses * 15), range(10, 1000), strict=False))
    history = ProgressHistory(9, players)
    for count in counts:
        history.note_count(*count)

    points = history.view().opened
    most = min(MOST_POINTS, MOST_POINTS_IN_A_GAME // players)
    assert (points[0], points[-1]) == ((0, 9), counts[-1])
    assert len(points) <= most
    assert set(points[1:]) <= set(counts)
    late_by_ms = max(FIRST_INTERVAL_MS, 2 * counts[-1][0] / (most - 2))
    for (_, before), (time_ms, _) in pairwise(points):
        assert time_ms - counts[before - 9][0] <= late_by_ms


def test_quick_clicks_make_one_point():
    history = ProgressHistory(9, 2)
    for count in [(100, 10), (150, 30), (300, 31), (700, 32), (1900, 32)]:
        history.note_count(*count)
    assert history.view().opened == [(0, 9), (300, 31), (700, 32)]


def test_only_the_latest_freezes_are_kept():
    history = ProgressHistory(9, 2)
    freezes = [(second * 1000, second * 1000 + 500) for second in range(MOST_FREEZES + 5)]
    for freeze in freezes:
        history.note_freeze(*freeze)
    assert history.view().freezes == freezes[5:]
