"""When "Fridays at 17:00" is, whatever the clocks do."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minearena.common.errors import RefusalError
from minearena.features.tournaments.weekly import Weekly, read_weekly
from tests.support.club_events import unix_ms

ODD_ZONES = ["Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "America/Santiago"]


def starts(days, time, zone, after, how_many=2):
    """In UTC. Each is found as the server finds it: at the moment of the one before."""
    weekly, after_ms, found = read_weekly(days.split(), time), unix_ms(f"{after}Z"), []
    for _ in range(how_many):
        after_ms = weekly.next_start(zone, after_ms).at_ms
        found.append(f"{datetime.fromtimestamp(after_ms / 1000, UTC):%m-%d %H:%M}")
    return found


def test_the_time_on_the_wall_stays_when_the_clocks_change():
    spring = starts("fri", "17:00", "Europe/Berlin", "2027-03-25T00:00")
    autumn = starts("fri", "17:00", "America/New_York", "2027-11-04T00:00")
    assert (spring, autumn) == (["03-26 16:00", "04-02 15:00"], ["11-05 21:00", "11-12 22:00"])


def test_a_skipped_time_comes_as_much_later_as_the_clocks_jumped():
    berlin = starts("sun", "02:30", "Europe/Berlin", "2027-03-27T00:00")
    assert berlin == ["03-28 01:30", "04-04 00:30"]
    # Here they jump from 02:00 to 02:30, so it is at 02:45.
    assert starts("sun", "02:15", "Australia/Lord_Howe", "2027-10-01T00:00", 1) == ["10-02 15:45"]


def test_a_skipped_time_is_not_lost_by_falling_after_midnight():
    # The clocks go from 23:00 on Saturday to 00:00 on Sunday, at 01:00 in UTC.
    assert starts("sat", "23:30", "America/Nuuk", "2027-03-28T01:10", 1) == ["03-28 01:30"]


def test_a_time_that_happens_twice_counts_the_first_time_only():
    found = starts("sun", "02:30", "Europe/Berlin", "2027-10-30T00:00")
    assert found == ["10-31 00:30", "11-07 01:30"]


def test_zones_that_are_not_whole_hours_and_days_that_are_not_the_day_in_utc():
    assert starts("fri", "17:00", "Asia/Kathmandu", "2027-01-01T00:00", 1) == ["01-01 11:15"]
    assert starts("mon", "00:15", "Asia/Kolkata", "2027-01-01T00:00", 1) == ["01-03 18:45"]
    assert starts("thu", "23:00", "Pacific/Honolulu", "2027-01-01T08:00", 1) == ["01-01 09:00"]


def test_a_day_that_is_taken_is_passed_over():
    start = Weekly((4,), 17 * 60).next_start("UTC", unix_ms("2027-01-01T00:00Z"), {"2027-01-01"})
    assert start == ("2027-01-08", unix_ms("2027-01-08T17:00Z"))


@given(st.sets(st.integers(0, 6), min_size=1), st.integers(0, 1439), st.sampled_from(ODD_ZONES))
def test_each_chosen_day_of_a_year_has_exactly_one_start(weekdays, minute, zone):
    weekly, rules = Weekly(tuple(weekdays), minute), ZoneInfo(zone)
    new_year = datetime(2027, 1, 1, tzinfo=rules)
    year = [new_year + timedelta(days=ahead) for ahead in range(365)]
    after_ms = int(new_year.timestamp()) * 1000 - 1
    for midnight in [day for day in year if day.weekday() in weekdays]:
        day, after_ms = weekly.next_start(zone, after_ms)
        late = datetime.fromtimestamp(after_ms / 1000, rules) - midnight - timedelta(minutes=minute)
        clocks_jump = (midnight + timedelta(days=1)).utcoffset() > midnight.utcoffset()
        assert day == f"{midnight:%Y-%m-%d}"
        assert late.total_seconds() in ((0, 1800, 3600) if clocks_jump else (0,))


def test_what_people_type_reads_as_the_clean_form():
    for time in ("17:00", " 17.00 ", "17:00:00", "5pm", "5 PM", "5:00\u202fPM"):
        assert read_weekly([" Fridays", "MON", "friday"], time) == ((0, 4), 17 * 60)
    minutes = [read_weekly(["tues"], time).minute for time in ("12am", "12:30 pm", "7:05")]
    assert minutes == [0, 750, 425]


@pytest.mark.parametrize(
    "time", ["24:00", "17:60", "5", "13pm", "0am", "", "17:00+02:00", "1 7:00"]
)
def test_a_bad_time_is_refused_by_name(time):
    with pytest.raises(RefusalError) as refused:
        read_weekly(["friday"], time)
    assert f"{time!r} is not a time of day" in refused.value.message
