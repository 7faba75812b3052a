"""A club's recurring tournaments. Every change here is made with the club locked.

A schedule has one tournament that has not started. The transaction that starts or cancels it makes
the next from it. So each is made once however many nodes run, and none is made for a time that
passed while the server was down.
"""

from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id, new_id
from minearena.common.periods import DAY_MS, moment
from minearena.common.text import counted, gettext
from minearena.features.clubs.membership import Club, hold_club
from minearena.features.tournaments import entries, records
from minearena.features.tournaments.model import CALLED_OFF, Tournament
from minearena.features.tournaments.proposal import MAX_DAYS_AHEAD
from minearena.features.tournaments.tables import entrants, schedules, tournaments
from minearena.features.tournaments.weekly import Weekly

MAX_PER_CLUB = 5
# If the server was down for this long after a start, its players have given up.
MISSED_MS = 60 * 60_000
# So long the link to one that nobody entered still says what became of it.
EMPTY_KEPT_MS = 7 * DAY_MS

_CAME_TO_NOTHING = tournaments.c.state.in_(CALLED_OFF) & ~records.HAS_ENTRANTS


class Schedule(NamedTuple):
    id: str
    weekly: Weekly


async def schedules_of(connection: AsyncConnection, club_id: str) -> list[Schedule]:
    query = select(schedules).filter_by(club_id=club_id)
    return [
        Schedule(row.id, Weekly(tuple(map(int, row.weekdays)), row.minute))
        for row in await connection.execute(
            query.order_by(schedules.c.weekdays, schedules.c.minute)
        )
    ]


async def create(
    connection: AsyncConnection, club: Club, weekly: Weekly, pattern: Tournament, now_ms: int
) -> Tournament:
    """Gives its first tournament."""
    if len(await schedules_of(connection, club.id)) >= MAX_PER_CLUB:
        message = counted("A club may have {count} recurring tournaments.", count=MAX_PER_CLUB)
        raise RefusalError("too_many_tournaments", message)
    schedule = Schedule(new_id(), weekly)
    row = {"id": schedule.id, "club_id": club.id} | _columns(weekly)
    await connection.execute(insert(schedules), row)
    return await _add(connection, club, schedule, pattern, now_ms)


async def change(
    connection: AsyncConnection, club: Club, schedule: Schedule, pattern: Tournament, now_ms: int
) -> Tournament:
    """The coming tournament keeps its link and its players. Gives it."""
    coming = await _lock_coming(connection, club, schedule.id)
    field = select(func.count()).where(
        entrants.c.tournament_id == coming.id, entrants.c.status != "removed"
    )
    if (entered := await connection.scalar(field) or 0) > pattern.max_players:
        message = counted(
            "{count} players have entered the next one, and it would not hold them all.",
            count=entered,
        )
        raise RefusalError("bad_settings", message)
    row = _columns(schedule.weekly)
    await connection.execute(update(schedules).filter_by(id=schedule.id), row)
    kept = {name: getattr(coming, name) for name in ("id", "schedule_id", "day", "starts_ms")}
    changed = replace(pattern, **kept)
    await _move(connection, club, schedule, changed, now_ms)
    return changed


async def stop(connection: AsyncConnection, club: Club, schedule_id: str) -> Tournament:
    """Gives the tournament that was coming, which is cancelled. Past ones stay."""
    coming = await _lock_coming(connection, club, schedule_id)
    await entries.cancel(connection, coming)
    own = tournaments.c.schedule_id == schedule_id
    await records.delete_tournaments(connection, own & _CAME_TO_NOTHING)
    await connection.execute(update(tournaments).where(own).values(schedule_id=None, day=None))
    await connection.execute(delete(schedules).filter_by(id=schedule_id))
    return coming


async def add_next(connection: AsyncConnection, last: Tournament, now_ms: int) -> Tournament:
    """Call it when a schedule's coming tournament starts or is cancelled."""
    club = await hold_club(connection, str(last.club_id))
    by_id = {each.id: each for each in await schedules_of(connection, club.id)}
    own = tournaments.c.schedule_id == last.schedule_id
    is_old = tournaments.c.starts_ms < now_ms - EMPTY_KEPT_MS
    await records.delete_tournaments(connection, own & is_old & _CAME_TO_NOTHING)
    return await _add(connection, club, by_id[str(last.schedule_id)], last, now_ms)


async def skip(connection: AsyncConnection, cancelled: Tournament, now_ms: int) -> None:
    """Goes on after one that was cancelled before its start, but not without end."""
    added = await add_next(connection, cancelled, now_ms)
    if added.starts_ms > now_ms + MAX_DAYS_AHEAD * DAY_MS:
        message = counted(
            "The next one would be over {count} days ahead. Stop the recurring tournament instead.",
            count=MAX_DAYS_AHEAD,
        )
        raise RefusalError("bad_settings", message)


async def follow_zone(connection: AsyncConnection, club_id: str, now_ms: int) -> None:
    """Each coming tournament keeps its time on the club's clock."""
    club = await hold_club(connection, club_id)
    for schedule in await schedules_of(connection, club_id):
        coming = await _lock_coming(connection, club, schedule.id)
        await _move(connection, club, schedule, coming, now_ms)


def is_missed(tournament: Tournament, now_ms: int) -> bool:
    return tournament.schedule_id is not None and now_ms - tournament.starts_ms > MISSED_MS


async def _add(
    connection: AsyncConnection, club: Club, schedule: Schedule, pattern: Tournament, now_ms: int
) -> Tournament:
    added = replace(pattern, id=new_id(), schedule_id=schedule.id, state="scheduled", round=1)
    await _set_start(connection, club, schedule, added, now_ms)
    await records.add_tournament(connection, added)
    return added


async def _move(
    connection: AsyncConnection, club: Club, schedule: Schedule, coming: Tournament, now_ms: int
) -> None:
    # One whose time has come is about to be started, and its players are waiting.
    if coming.starts_ms > now_ms:
        await _set_start(connection, club, schedule, coming, now_ms)
    await records.save_tournament(connection, coming)


async def _set_start(
    connection: AsyncConnection, club: Club, schedule: Schedule, coming: Tournament, now_ms: int
) -> None:
    """A day whose tournament was played or cancelled gets no second one."""
    own = tournaments.c
    # Days in different zones are less than two apart.
    since = f"{moment(now_ms - 3 * DAY_MS):%Y-%m-%d}"
    taken = select(own.day).where(
        own.schedule_id == schedule.id, own.day >= since, own.id != coming.id
    )
    days = set(await connection.scalars(taken))
    coming.day, coming.starts_ms = schedule.weekly.next_start(club.zone, now_ms, days)


async def _lock_coming(connection: AsyncConnection, club: Club, schedule_id: str) -> Tournament:
    own = tournaments.c
    is_coming = (own.club_id == club.id) & (own.state == "scheduled")
    if is_id(schedule_id):
        for coming in await records.lock_tournaments(
            connection, is_coming & (own.schedule_id == schedule_id)
        ):
            return coming
    raise RefusalError("no_such_schedule", gettext("The club has no such recurring tournament."))


def _columns(weekly: Weekly) -> dict[str, object]:
    return {"weekdays": "".join(map(str, weekly.weekdays)), "minute": weekly.minute}
