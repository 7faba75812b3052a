"""The league's arithmetic, and whether its handicap does what it is for."""

import random
from collections import Counter
from datetime import date, timedelta

from minearena.features.leagues.handicap import par_ms
from minearena.features.leagues.months import days_of
from minearena.features.leagues.scoring import LeagueRules, Scoreboard

# It begins on a Monday, and has 30 days.
JUNE = date(2026, 6, 1)
HANDICAP = LeagueRules(handicap=True)


def june(day):
    """Day 0 is the last of May."""
    return JUNE + timedelta(days=day - 1)


def beginner(seconds_by_day):
    return [(june(day), "beginner", int(time * 1000), 0) for day, time in seconds_by_day.items()]


def scored(rules=None, scoreboard=None, **results):
    scoreboard = scoreboard or Scoreboard(JUNE, rules or LeagueRules())
    for player, own in results.items():
        scoreboard.enter(player, own)
    while scoreboard.score_a_board():
        pass
    return scoreboard


def test_a_tie_shares_the_better_place_and_fewer_mistakes_break_it():
    times = {
        "ada": (9000, 0),
        "ben": (9000, 0),
        "cy": (9000, 1),
        "dee": (9001, 0),
        "eve": (None, 0),
    }
    scoreboard = scored(**{name: [(JUNE, "expert", *each)] for name, each in times.items()})
    assert scoreboard.totals() == {"ada": 4, "ben": 4, "cy": 2, "dee": 1}


def test_each_of_a_thousand_places_earns_more_than_the_next():
    totals = scored(**{f"p{place}": beginner({1: place}) for place in range(1, 1001)}).totals()
    assert [totals[f"p{place}"] for place in range(1, 1001)] == list(range(1000, 0, -1))


def test_other_boards_and_weekends_earn_nothing_if_the_club_says_so():
    results = [(june(5), "expert", 1, 0), *beginner({5: 9, 6: 9, 7: 9, 8: 9})]
    assert scored(ada=results).totals() == {"ada": 5}
    assert scored(LeagueRules(("beginner",), weekends=False), ada=results).totals() == {"ada": 2}


def test_the_worst_days_are_dropped_and_missed_or_coming_days_go_first():
    rules = LeagueRules(dropped_days=2)
    assert scored(rules, ada=beginner({1: 9})).totals() == {"ada": 1}
    ada, ben = beginner(dict.fromkeys(range(1, 31), 9)), beginner(dict.fromkeys(range(1, 30), 20))
    scoreboard = scored(rules, ada=ada, ben=ben)
    assert scoreboard.totals() == {"ada": 2 * 28, "ben": 28}
    assert scoreboard.running_totals("ben", june(30))[-4:] == [27, 28, 28, 28]


def test_days_that_do_not_count_are_not_among_those_dropped():
    rules = LeagueRules(weekends=False, dropped_days=2)
    assert scored(rules, ada=beginner(dict.fromkeys(range(1, 31), 9))).totals() == {"ada": 22 - 2}


def test_a_result_that_is_taken_away_takes_its_points_from_the_others():
    scoreboard = scored(ada=beginner({1: 9}), ben=beginner({1: 20}))
    assert scoreboard.totals() == {"ada": 2, "ben": 1}
    assert scored(scoreboard=scoreboard, ben=[]).totals() == {"ada": 1}


def test_par_is_the_fastest_third_of_the_last_nine_times_in_four_weeks():
    earlier = [(june(day), time) for day, time in enumerate([1, 10, 20, 30, *[90] * 6], start=1)]
    assert par_ms(earlier, june(11)) == 20
    assert par_ms(earlier[:2], june(30)) == 10
    assert par_ms(earlier[:1], june(30)) is None


def test_a_beginner_who_beats_their_par_wins_the_day_and_later_days_do_not_change_that():
    ada, ben = {0: 10, 1: 10}, {0: 60, 1: 50}
    for later in ({}, {2: 5}):
        scoreboard = scored(HANDICAP, ada=beginner(ada), ben=beginner(ben | later))
        assert scoreboard.boards[JUNE, "beginner"].places == {"ben": 1, "ada": 2}


def test_a_newcomer_gets_no_allowance():
    known = {"ada": beginner({0: 10, 1: 12}), "ben": beginner({0: 60, 1: 90})}
    scoreboard = scored(HANDICAP, **known, cy=beginner({1: 11}), dee=beginner({1: 50}))
    assert list(scoreboard.boards[JUNE, "beginner"].places) == ["cy", "ada", "ben", "dee"]
    first_day = scored(HANDICAP, ada=beginner({1: 20}), ben=beginner({1: 10}))
    assert first_day.totals() == {"ben": 2, "ada": 1}


def simulated(rules, seed, slowed=()):
    """Six members, from an expert to a beginner who takes eight times as long and is less steady.

    The third plays three times too slowly on the days in `slowed`.
    """
    chance, days = random.Random(seed), range(-27, 31)
    hardness = {day: chance.lognormvariate(0, 0.2) for day in days}
    results = {}
    for number, usual in enumerate([8, 12, 18, 27, 40, 64]):
        spread = 0.15 + 0.03 * number
        times = {day: usual * hardness[day] * chance.lognormvariate(0, spread) for day in days}
        times |= {day: 3 * times[day] for day in slowed if number == 2}
        results[f"p{number}"] = beginner(times)
    return scored(rules, **results)


def days_won(rules):
    months = [simulated(rules, seed) for seed in range(20)]
    boards = [month.boards[day, "beginner"] for month in months for day in days_of(JUNE)]
    return Counter(next(iter(board.places)) for board in boards)


def test_with_the_handicap_everyone_wins_a_fair_share_of_days():
    assert days_won(LeagueRules())["p5"] == 0
    won = days_won(HANDICAP)
    assert all(0.1 < won[f"p{number}"] / won.total() < 0.25 for number in range(6)), won


def test_playing_slowly_on_purpose_loses_more_than_it_gains():
    def total(slowed):
        return sum(simulated(HANDICAP, seed, slowed).totals()["p2"] for seed in range(20))

    honest = total(())
    for slowed in (range(1, 31, 2), range(1, 10), [*range(1, 8), *range(15, 22)]):
        assert total(slowed) < honest
    # Even throwing away the end of the month before buys less than two days' wins.
    assert total(range(-8, 1)) - honest < 20 * 2 * 6
