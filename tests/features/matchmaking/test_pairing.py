from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from minearena.features.matchmaking.pairing import (
    ANYONE_AFTER_MS,
    LevelRating,
    Ticket,
    pair_up,
    window,
)

NOW_MS = 1_000_000


def ticket(name, rating, *, waited_s=0, deviation=50, level="expert"):
    return Ticket(name, name, level, rating, deviation, NOW_MS - waited_s * 1000)


def pairs(*tickets):
    return [{one.id, other.id} for one, other in pair_up(tickets, NOW_MS)]


def test_two_newcomers_pair_at_once():
    assert pairs(ticket("a", 1500, deviation=500), ticket("b", 1500, deviation=500)) == [{"a", "b"}]


def test_levels_do_not_mix():
    assert pairs(ticket("a", 1500, waited_s=99), ticket("b", 1500, level="beginner")) == []


def test_each_gets_the_nearest_rating():
    crowd = [ticket("a", 1500), ticket("b", 1600), ticket("c", 1510), ticket("d", 1620)]
    assert pairs(*crowd) == [{"a", "c"}, {"b", "d"}]


def test_the_window_widens_with_the_wait():
    assert pairs(ticket("a", 1500, waited_s=9), ticket("b", 1900)) == []
    assert pairs(ticket("a", 1500, waited_s=10), ticket("b", 1900)) == [{"a", "b"}]


def test_an_uncertain_rating_looks_further():
    assert pairs(ticket("a", 1500, deviation=300), ticket("b", 1900)) == [{"a", "b"}]


def test_in_the_end_anyone_will_do():
    patient = ticket("a", 400, waited_s=ANYONE_AFTER_MS // 1000)
    assert pairs(patient, ticket("b", 3400)) == [{"a", "b"}]


def test_the_longest_wait_is_served_first():
    crowd = [ticket("a", 1500), ticket("b", 1501), ticket("c", 1600, waited_s=5)]
    assert pairs(*crowd) == [{"b", "c"}]


def test_a_ticket_from_a_node_whose_clock_is_ahead_has_the_first_window():
    assert window(ticket("a", 1500, waited_s=-60), NOW_MS) == window(ticket("b", 1500), NOW_MS)


FIGURES = st.tuples(
    st.integers(400, 3000), st.integers(0, 35), st.integers(45, 500), st.sampled_from("xy")
)


@given(st.lists(FIGURES, max_size=30))
def test_every_pair_fits_and_no_two_who_fit_are_left_waiting(figures):
    crowd = [
        ticket(str(number), rating, waited_s=waited_s, deviation=deviation, level=level)
        for number, (rating, waited_s, deviation, level) in enumerate(figures)
    ]

    def fit(one, other):
        reach = max(window(one, NOW_MS), window(other, NOW_MS))
        return one.level == other.level and abs(one.rating - other.rating) <= reach

    found = pair_up(crowd, NOW_MS)
    taken = [member for pair in found for member in pair]
    assert len(set(taken)) == len(taken)
    assert all(fit(*pair) for pair in found)
    assert not any(fit(*pair) for pair in combinations(set(crowd) - set(taken), 2))


def test_a_choice_ignores_the_window_and_the_first_to_choose_wins():
    first = replace(ticket("first", 400, waited_s=1), rival="master")
    second = replace(ticket("second", 3000), rival="master")
    assert pairs(second, ticket("master", 3000), first) == [{"first", "master"}]


def test_a_choice_does_not_take_a_player_from_the_rival_whom_the_queue_has_found():
    accomplice = replace(ticket("accomplice", 1500, waited_s=1), rival="a")
    assert pairs(accomplice, ticket("a", 1500), ticket("b", 1550)) == [{"a", "b"}]


def test_a_choice_meets_nobody_else_and_no_blocker():
    chooser, other = replace(ticket("a", 1500), rival="b"), ticket("b", 1500)
    assert pairs(chooser, ticket("c", 1500)) == []
    assert pair_up([chooser, other], NOW_MS, {"a": {"b"}, "b": {"a"}}) == []


RATINGS = st.dictionaries(st.sampled_from("xyz"), st.integers(1000, 2000), min_size=1)


@given(st.lists(st.tuples(RATINGS, st.integers(0, 35)), max_size=20))
def test_at_several_levels_each_is_paired_once_and_no_two_who_fit_are_left(figures):
    crowd = []
    for number, (ratings, waited_s) in enumerate(figures):
        first, *also = (LevelRating(level, rating, 50) for level, rating in ratings.items())
        own = ticket(str(number), first.rating, waited_s=waited_s, level=first.level)
        crowd.append(replace(own, also=tuple(also)))

    def fit(one, other):
        reach = max(window(one, NOW_MS), window(other, NOW_MS))
        return one.level == other.level and abs(one.rating - other.rating) <= reach

    found = pair_up(crowd, NOW_MS)
    taken = [member.id for pair in found for member in pair]
    assert len(set(taken)) == len(taken)
    assert all(fit(*pair) for pair in found)
    left = [each for own in crowd if own.id not in taken for each in own.by_level()]
    assert not any(fit(*pair) for pair in combinations(left, 2))
