"""All of a club's tournaments, and its sealed races, for its page of events."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.clubs.membership import Club
from minearena.features.clubs.overview import view_of
from minearena.features.sealed.races import closed_races, open_races
from minearena.features.tournaments import recurring
from minearena.features.tournaments.catalogue import SUMMARIES, summaries_of
from minearena.features.tournaments.model import LIVE
from minearena.features.tournaments.tables import tournaments
from minearena.features.tournaments.views import ClubEventsPage, ScheduleView
from minearena.features.tournaments.weekly import WEEKDAYS
from minearena.store.paging import Paging

CANCELLED_SHOWN = 10


async def events_of(
    connection: AsyncConnection, club: Club, paging: Paging, viewer: str | None, now_ms: int
) -> ClubEventsPage:
    own = tournaments.c
    in_club = own.club_id == club.id
    soonest = SUMMARIES.where(in_club).order_by(own.starts_ms, own.id)
    coming = await summaries_of(connection, soonest.where(own.state.in_(LIVE)), now_ms)
    cancelled = soonest.where(own.state == "cancelled", own.starts_ms > now_ms)
    is_past = in_club & (own.state == "finished")
    latest = SUMMARIES.where(is_past).order_by(own.starts_ms.desc(), own.id)
    next_of = {each.schedule: each for each in coming if each.state == "scheduled"}
    return ClubEventsPage(
        club=await view_of(connection, club, viewer),
        coming=coming,
        cancelled=await summaries_of(connection, cancelled.limit(CANCELLED_SHOWN), now_ms),
        schedules=[
            ScheduleView(
                id=schedule_id,
                weekdays=[WEEKDAYS[number] for number in weekly.weekdays],
                time=f"{weekly.time_of_day:%H:%M}",
                next=next_of[schedule_id],
            )
            for schedule_id, weekly in await recurring.schedules_of(connection, club.id)
        ],
        races=[
            *await open_races(connection, club.id, now_ms, viewer),
            *await closed_races(connection, club.id, now_ms, viewer),
        ],
        past=await summaries_of(
            connection, latest.offset(paging.offset).limit(paging.size), now_ms
        ),
        past_count=await connection.scalar(select(func.count()).where(is_past)) or 0,
        page=paging.page,
        page_size=paging.size,
    )
