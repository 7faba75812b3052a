"""The daily challenges. Nothing here reads a seed or a layout."""

import datetime
from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from minearena.common.clock import Clock
from minearena.features.accounts.identity import Viewer, ViewerId
from minearena.features.clubs.narrowing import NarrowingQuery, players_meant
from minearena.features.dailies import overview, schedule
from minearena.features.dailies.leaderboard import Leaderboard, View, read_leaderboard
from minearena.features.dailies.service import Dailies
from minearena.store.database import Database
from minearena.web.routing import From, Routes


class Calendar(Struct):
    month: str
    first_date: datetime.date
    today: datetime.date
    attempts: list[overview.CalendarMark]


class DailyTable(Leaderboard):
    page: int
    page_size: int
    topic: str


class MonthQuery(Struct):
    month: str = ""


class TableQuery(NarrowingQuery):
    accounts: bool = False
    flagless: bool = False


async def _day(date: str, dailies: Dailies, clock: Clock) -> datetime.date:
    return await dailies.boards.require_day(date, schedule.day_at(clock.now()))


Day = Annotated[datetime.date, From(_day)]

routes = Routes()


@routes.add("GET /api/v1/daily", "Today's boards")
async def show_today(
    viewer: ViewerId, dailies: Dailies, database: Database, clock: Clock
) -> overview.DayView:
    """This is the same as `GET /api/v1/daily/today`."""
    return await show_day(await _day("today", dailies, clock), viewer, database, clock)


@routes.add("GET /api/v1/daily/calendar", "A month's attempts")
async def show_calendar(
    query: MonthQuery, viewer: ViewerId, dailies: Dailies, database: Database, clock: Clock
) -> Calendar:
    """`month` is `YYYY-MM`, and is this month by default. `attempts` are the caller's own, and
    `first_date` is the archive's first day.
    """
    today = schedule.day_at(clock.now())
    first = schedule.read_month(query.month or f"{today:%Y-%m}", today)
    async with database.read() as connection:
        marks = await overview.marks_in_month(connection, viewer, first) if viewer else []
    month = first.isoformat().rpartition("-")[0]
    return Calendar(month, await dailies.boards.first_day(), today, marks)


@routes.add("GET /api/v1/daily/{date}", "A day's boards")
async def show_day(
    day: Day, viewer: ViewerId, database: Database, clock: Clock
) -> overview.DayView:
    """`date` is `YYYY-MM-DD` or `today`. The `status` is `open` until midnight UTC. For half an
    hour more it is `overtime`, in which attempts can be finished but not begun, and then it is
    `archived`.

    `challenges` are the day's boards. Read their ids from here, since the list may grow. With a
    token, each has your `attempt`, and `unfinished` lists yesterday's attempts that you can still
    finish. A held attempt has no `time_ms` or `rank`.
    """
    async with database.snapshot() as connection:
        return await overview.view_day(connection, day, viewer, clock.now())


@routes.add("GET /api/v1/daily/{date}/{id}/leaderboard", "A page of a daily board's table")
async def show_leaderboard(
    day: Day, id: str, query: TableQuery, viewer: Viewer, database: Database
) -> DailyTable:
    """`accounts` leaves out guests, and `flagless` keeps only games in which no flag was placed.
    `club` is a club's id, and keeps only its members. Bots, banned players, and held and void
    attempts are always left out.

    - `you` is your entry with its `page`, whichever page you asked for. If the filters leave you
      out, its `page` is null, and its `rank` is the one that you would have.
    - `held` says why, if you cleared the board and your result is held.
    - In `histogram`, `bars[i]` counts the times from `i * bar_ms`, in at most 20 bars. `slower`
      counts the rest, which are at most 5%.
    """
    fixture = schedule.Fixture(day, schedule.read_challenge(id))
    viewer_id = viewer.id if viewer else None
    async with database.snapshot() as connection:
        among = await players_meant(
            connection, viewer_id, club_id=query.club, friends=query.friends
        )
        view = View(fixture, query.paging, query.accounts, query.flagless, among)
        table = await read_leaderboard(connection, view, viewer)
    return DailyTable(
        **asdict(table), page=query.page, page_size=query.page_size, topic=view.fixture.topic
    )
