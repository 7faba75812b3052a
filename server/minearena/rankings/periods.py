"""The spans of time that have tables of their own: UTC days, weeks from Monday, and all time."""

from datetime import UTC, datetime, timedelta
from typing import Literal, get_args

Period = Literal["all", "week", "today"]
PERIODS: tuple[Period, ...] = get_args(Period)

DAY_MS = 24 * 60 * 60 * 1000


def moment(at_ms: int) -> datetime:
    return datetime.fromtimestamp(at_ms // 1000, UTC)


def period_name(period: Period, at_ms: int) -> str:
    """Its initial and its first day, so that the names of one kind sort by time."""
    if period == "all":
        return period
    day = moment(at_ms).date()
    if period == "week":
        day -= timedelta(days=day.weekday())
    return f"{period[0]}{day:%Y%m%d}"
