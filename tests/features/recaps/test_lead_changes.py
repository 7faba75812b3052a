from hypothesis import given
from hypothesis import strategies as st

from minearena.engine.match.replay import Replay, Status, Step
from minearena.features.recaps.lead_changes import moments_of

SAFE_CELLS = 100


def race_of(*curves):
    """Each curve gives the cells that are open from a second on. A `!` there is a mistake."""
    steps = []
    for seat, curve in enumerate(curves):
        opened = 0
        for second, value in sorted(curve.items()):
            time_ms = int(1000 * second)
            opened = opened if value == "!" else value
            state = "cleared" if opened == SAFE_CELLS else "playing"
            frozen_until_ms = time_ms + 3000 if value == "!" else 0
            steps.append(Step(time_ms, statuses=[Status(seat, opened, state, 0, frozen_until_ms)]))
    steps.sort(key=lambda step: step.time_ms)
    statuses = [Status(seat, 0) for seat in range(len(curves))]
    return Replay(False, [], [], statuses, steps, 0, [], (), [])


def told(*curves):
    words = []
    for moment in moments_of(race_of(*curves), SAFE_CELLS):
        passed = "" if moment.overtaken is None else f" past {'ABC'[moment.overtaken]}"
        passed += "!" if moment.after_mistake else ""
        words.append(f"{'ABC'[moment.seat]} {moment.kind}s{passed} {moment.time_ms / 1000:g}")
    return words


def test_a_lead_is_told_from_the_moment_at_which_it_began():
    assert told({2: 5, 14: 31, 16: 60, 30: 100}, {1: 30, 40: 100}) == [
        "B leads 1",
        "A leads past B 14",
        "A wins 30",
    ]


def test_a_near_tie_is_not_told_however_often_it_turns():
    ana = {1: 20} | {second: 20 + second for second in range(10, 60, 2)} | {60: 100}
    ben = {second: 20 + second for second in range(11, 60, 2)}
    assert told(ana, ben) == ["A leads 1", "A wins 60"]


def test_a_wide_lead_that_is_gone_at_once_is_not_told():
    assert told({1: 20, 20.5: 70, 60: 100}, {20: 60}) == ["A leads 1", "A wins 60"]


def test_two_who_are_neck_and_neck_still_take_the_lead_from_a_third():
    ana = {10 + step: 30 + 2 * step for step in range(20)} | {30: 100}
    ben = {10.5 + step: 31 + 2 * step for step in range(20)}
    assert told(ana, ben, {1: 20}) == ["C leads 1", "A leads past C 10", "A wins 30"]


def test_the_narrowest_lead_is_told_if_it_wins():
    assert told({29.9: 99, 30: 100}, {1: 98, 30.1: 100}) == [
        "B leads 1",
        "A leads past B 29.9",
        "A wins 30",
    ]


def test_a_mistake_is_blamed_only_while_it_freezes_the_leader():
    assert told({12: 50, 30: 100}, {1: 30, 10: "!"})[1] == "A leads past B! 12"
    assert told({14: 50, 30: 100}, {1: 30, 10: "!"})[1] == "A leads past B 14"


def test_a_dead_heat_goes_to_the_earlier_seat_and_a_race_may_have_no_winner():
    assert told({5: 100}, {5: 100}) == ["A wins 5"]
    assert told({1: 30, 9: 40}, {2: 5}) == ["A leads 1"]
    assert told({}, {}) == told({1: 100}) == []


CURVES = st.lists(st.tuples(st.integers(1, 5000), st.integers(1, 9)), max_size=30)


@given(st.lists(CURVES, min_size=2, max_size=3))
def test_every_story_is_true_and_hangs_together(gains):
    curves = []
    for each in gains:
        curve, time_ms, opened = {}, 0, 0
        for wait_ms, cells in each:
            time_ms, opened = time_ms + wait_ms, min(SAFE_CELLS, opened + cells)
            curve[time_ms / 1000] = opened
        curves.append(curve)
    race = race_of(*curves)
    leader = None
    for moment in moments_of(race, SAFE_CELLS):
        until_then = [step.statuses[0] for step in race.steps if step.time_ms <= moment.time_ms]
        opened = {status.seat: status.opened for status in until_then}
        assert opened[moment.seat] == max(opened.values())
        if moment.kind == "lead":
            assert moment.overtaken == leader
            assert opened[moment.seat] > opened.get(leader, 0)
            leader = moment.seat
        else:
            assert opened[moment.seat] == SAFE_CELLS
