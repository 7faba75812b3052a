"""Chosen weekdays at one time of day, and the moments that these are in a time zone."""

import re
from collections.abc import Container, Sequence
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Literal, NamedTuple, get_args
from zoneinfo import ZoneInfo

from minearena.common.errors import RefusalError
from minearena.common.text import gettext

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)

_SHORTEST_NAME = 3
_TIME = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9])(?::00)?)?(am|pm)?")


class Start(NamedTuple):
    # The date in the zone, as YYYY-MM-DD.
    day: str
    at_ms: int


class Weekly(NamedTuple):
    # Monday is 0. There is at least one.
    weekdays: tuple[int, ...]
    # After midnight, by the clock on the wall.
    minute: int

    @property
    def time_of_day(self) -> time:
        return time(*divmod(self.minute, 60))

    def next_start(self, zone: str, after_ms: int, taken: Container[str] = ()) -> Start:
        """The first that is not on one of the days `taken`.

        A time that happens twice counts the first time. One that the clocks skip comes as much
        later as they jumped. Both are how `datetime` reads such a time.
        """
        rules = ZoneInfo(zone)
        # From the day before, whose skipped time may fall after midnight.
        first = _day_at(after_ms, rules) - timedelta(days=1)
        days = (first + timedelta(days=ahead) for ahead in count())
        starts = (self._start_on(day, rules) for day in days if day.weekday() in self.weekdays)
        return next(each for each in starts if each.at_ms > after_ms and each.day not in taken)

    def _start_on(self, day: date, rules: ZoneInfo) -> Start:
        at_s = datetime.combine(day, self.time_of_day, rules).timestamp()
        return Start(day.isoformat(), int(at_s) * 1000)


def read_weekly(weekdays: Sequence[str], time_of_day: str) -> Weekly:
    if not weekdays:
        raise RefusalError("bad_settings", gettext("Choose at least one day of the week."))
    return Weekly(tuple(sorted(set(map(_read_weekday, weekdays)))), _read_minute(time_of_day))


def _day_at(at_ms: int, rules: ZoneInfo) -> date:
    return datetime.fromtimestamp(at_ms // 1000, rules).date()


def _read_weekday(text: str) -> int:
    """`Fri`, `friday` and `Fridays` are the same."""
    typed = text.strip().lower()
    for number, name in enumerate(WEEKDAYS):
        if len(typed) >= _SHORTEST_NAME and f"{name}s".startswith(typed):
            return number
    message = gettext(
        "{typed} is not a day of the week. Choose: {choices}.",
        typed=repr(text[:40]),
        choices=", ".join(WEEKDAYS),
    )
    raise RefusalError("bad_settings", message)


def _read_minute(text: str) -> int:
    """`17:00`, `17.00` and `5 pm` are the same. A bare `5` could be either half of the day."""
    if found := _TIME.fullmatch(re.sub(r"\s+(?=[ap]m)", "", " ".join(text.lower().split()))):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "pm" else 0)) * 60 + minute
        if not half and found[2] and hour < 24:
            return hour * 60 + minute
    message = gettext(
        "{typed} is not a time of day. Write one from 00:00 to 23:59.", typed=repr(text[:40])
    )
    raise RefusalError("bad_settings", message)
