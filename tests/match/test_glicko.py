import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minearena.match.glicko import DRAW, LOSS, TAU, WIN, Outcome, Rating, rate, score_of

ratings = st.builds(Rating, st.floats(-500, 4500), st.floats(30, 500), st.floats(0.01, 0.3))


def test_the_worked_example_in_glickmans_paper():
    outcomes = [
        Outcome(Rating(1400, 30), WIN),
        Outcome(Rating(1550, 100), LOSS),
        Outcome(Rating(1700, 300), LOSS),
    ]
    after = rate(Rating(1500, 200, 0.06), outcomes, tau=0.5)
    # The paper rounds as it goes, and cuts the volatility at five places.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert 0.05999 <= after.volatility < 0.06
    assert after.games == 3


def test_a_newcomer_has_1500_with_deviation_500_and_volatility_9_hundredths():
    assert Rating() == (1500, 500, 0.09, 0)


def test_tau_is_three_quarters():
    upset = Rating(1500, 60), [Outcome(Rating(2200, 60), WIN)]
    assert TAU == 0.75
    assert rate(*upset) == rate(*upset, tau=0.75) != rate(*upset, tau=0.5)


def test_a_rating_is_provisional_from_deviation_110():
    assert Rating(deviation=110).provisional
    assert not Rating(deviation=109.99).provisional


def test_the_better_rank_wins_and_equal_ranks_draw():
    assert [score_of(1, 2), score_of(2, 1), score_of(1, 1)] == [WIN, LOSS, DRAW]


def test_between_equals_a_win_gives_what_a_loss_takes_and_a_draw_moves_nothing():
    won, drew, lost = (rate(Rating(), [Outcome(Rating(), score)]) for score in (WIN, DRAW, LOSS))
    assert won.rating - 1500 == pytest.approx(1500 - lost.rating)
    assert won.rating > drew.rating == 1500


@given(ratings, ratings)
def test_a_win_never_costs_and_a_loss_never_pays_however_far_apart_the_players(player, rival):
    won, lost = (rate(player, [Outcome(rival, score)]) for score in (WIN, LOSS))
    assert lost.rating <= player.rating <= won.rating
    for after in (won, lost):
        assert math.isfinite(after.rating)
        assert 0 < after.deviation <= 500
        assert after.volatility > 0


def test_even_games_establish_a_rating_within_twenty():
    player = Rating()
    for score in [WIN, LOSS] * 10:
        player = rate(player, [Outcome(Rating(1500, 80), score)])
    assert not player.provisional
