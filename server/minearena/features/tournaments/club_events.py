"""Clubs' tournaments that are not over, in a few words, for a club's page and its reminders."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.periods import moment
from minearena.features.tournaments.model import LIVE, Format, State
from minearena.features.tournaments.records import FIELD_SIZE, AnyRow
from minearena.features.tournaments.tables import tournaments

COMING_SHOWN = 5


class ClubEvent(Struct):
    id: str
    club_id: str
    title: str
    format: Format
    state: State
    starts_at: datetime
    players: int
    recurring: bool

    @property
    def starts_ms(self) -> int:
        return int(self.starts_at.timestamp()) * 1000


_own = tournaments.c
_EVENTS = select(tournaments, FIELD_SIZE).order_by(_own.starts_ms, _own.id)
# Built once: every view of a club's page asks it.
_COMING = _EVENTS.where(
    _own.club_id == bindparam("club"),
    _own.state.in_(LIVE),
    _own.minutes.is_(None) | (_own.starts_ms + _own.minutes * 60_000 > bindparam("now")),
).limit(COMING_SHOWN)


async def coming_events(connection: AsyncConnection, club_id: str, now_ms: int) -> list[ClubEvent]:
    """Those under way, and then the soonest. An arena whose time is up is left out."""
    return _events_in(await connection.execute(_COMING, {"club": club_id, "now": now_ms}))


async def events_starting(
    connection: AsyncConnection, from_ms: int, until_ms: int
) -> list[ClubEvent]:
    """Of all clubs, from the one time to just before the other."""
    in_span = (_own.starts_ms >= from_ms) & (_own.starts_ms < until_ms)
    query = _EVENTS.where(_own.state == "scheduled", in_span, _own.club_id.is_not(None))
    return _events_in(await connection.execute(query))


def _events_in(rows: Iterable[AnyRow]) -> list[ClubEvent]:
    return [
        ClubEvent(
            id=row.id,
            club_id=row.club_id,
            title=row.title,
            format=row.format,
            state=row.state,
            starts_at=moment(row.starts_ms),
            players=row.players,
            recurring=row.schedule_id is not None,
        )
        for row in rows
    ]
