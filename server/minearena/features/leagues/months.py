"""The league's calendar. A month is given by its first day, and days are UTC."""

from datetime import date, timedelta

from minearena.features.dailies.schedule import ONE_DAY, OVERTIME_MS, closes_ms, day_at


def month_of(day: date) -> date:
    return day.replace(day=1)


def month_at(now_ms: int) -> date:
    return month_of(day_at(now_ms))


def month_after(month: date) -> date:
    return month_of(month + timedelta(days=31))


def month_before(month: date) -> date:
    return month_of(month - ONE_DAY)


def days_of(month: date) -> list[date]:
    return [month + timedelta(days=passed) for passed in range((month_after(month) - month).days)]


def month_name(month: date) -> str:
    """As `YYYY-MM`."""
    return month.isoformat()[:7]


def finishes_ms(month: date) -> int:
    """When its last day's overtime is over."""
    return closes_ms(month_after(month) - ONE_DAY)


def last_finished(now_ms: int) -> date:
    return month_before(month_at(now_ms - OVERTIME_MS))
