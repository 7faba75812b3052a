"""Races in brief, for lists and previews, and what other features may ask about them."""

from datetime import datetime

import msgspec
from msgspec import Struct
from sqlalchemy import Select, bindparam, case, exists, func, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.periods import moment
from minearena.engine.match.settings import Settings
from minearena.engine.match.views import settings_view
from minearena.engine.protocol.outgoing import PlayerName, SettingsView
from minearena.features.clubs.membership import clubs_of, find_club
from minearena.features.sealed import standings
from minearena.features.sealed.records import RACES, SealedRace, find_race, races_in
from minearena.features.sealed.standings import SealedAttempt, SealedEntry
from minearena.features.sealed.tables import sealed_attempts, sealed_races
from minearena.store.paging import Paging
from minearena.store.players import names_of
from minearena.store.tables import players

# Of those who share the first place.
MAX_LEADERS = 3
MAX_ON_A_CLUBS_PAGE = 5
MAX_CLOSED_SHOWN = 3

_HAS_PLAYED = exists().where(
    sealed_attempts.c.race_id == sealed_races.c.id,
    sealed_attempts.c.player_id == bindparam("viewer"),
    sealed_attempts.c.game_id.is_not(None),
)
# Built once: a club's page asks it at every change.
_OPEN = (
    select(sealed_races.c.id, sealed_races.c.settings, sealed_races.c.closes_ms, _HAS_PLAYED)
    .where(sealed_races.c.club_id == bindparam("club"), sealed_races.c.closes_ms > bindparam("now"))
    .order_by(sealed_races.c.closes_ms, sealed_races.c.id)
    .limit(MAX_ON_A_CLUBS_PAGE)
)


class OpenRace(Struct):
    id: str
    settings: SettingsView
    closes_at: datetime
    # Whether the viewer's attempt is over.
    played: bool


class SealedClub(Struct):
    id: str
    name: str


class SealedSummary(Struct):
    id: str
    # None once the host has been deleted.
    host: PlayerName | None
    club: SealedClub | None
    settings: SettingsView
    closes_at: datetime
    # 0 once it has closed.
    closes_in_ms: int
    # How many are on its table.
    played: int
    # Who has the best time, and so has won once it has closed. Empty if nobody has cleared it.
    leaders: list[SealedEntry]
    attempt: SealedAttempt | None


class SealedList(Struct):
    total: int
    page: int
    page_size: int
    entries: list[SealedSummary]


async def summary_of(
    connection: AsyncConnection, race: SealedRace, viewer_id: str | None, now_ms: int
) -> SealedSummary:
    hosts = await names_of(connection, [race.host_id]) if race.host_id else {}
    club = await find_club(connection, race.club_id) if race.club_id else None
    top, played = await standings.page_of(
        connection, standings.ranked(race, now_ms), Paging(1, MAX_LEADERS)
    )
    return SealedSummary(
        id=race.id,
        host=hosts.get(race.host_id or ""),
        club=SealedClub(club.id, club.name) if club else None,
        settings=settings_view(race.settings),
        closes_at=moment(race.closes_ms),
        closes_in_ms=max(0, race.closes_ms - now_ms),
        played=played,
        leaders=[entry for entry in top if entry.rank == 1 and entry.state == "cleared"],
        attempt=await standings.own_attempt(connection, race, viewer_id, now_ms),
    )


async def open_races(
    connection: AsyncConnection, club_id: str, now_ms: int, viewer_id: str | None = None
) -> list[SealedSummary]:
    """The soonest to close comes first. The caller checks that the viewer may see the club."""
    is_open = (sealed_races.c.club_id == club_id) & (sealed_races.c.closes_ms > now_ms)
    query = RACES.where(is_open).order_by(sealed_races.c.closes_ms, sealed_races.c.id)
    races = await races_in(connection, query)
    return [await summary_of(connection, race, viewer_id, now_ms) for race in races]


async def closed_races(
    connection: AsyncConnection, club_id: str, now_ms: int, viewer_id: str | None
) -> list[SealedSummary]:
    """The last few, from the latest. The caller checks that the viewer may see the club."""
    is_closed = (sealed_races.c.club_id == club_id) & (sealed_races.c.closes_ms <= now_ms)
    query = RACES.where(is_closed).order_by(sealed_races.c.closes_ms.desc(), sealed_races.c.id)
    races = await races_in(connection, query.limit(MAX_CLOSED_SHOWN))
    return [await summary_of(connection, race, viewer_id, now_ms) for race in races]


async def closing_soonest(
    connection: AsyncConnection, club_id: str, now_ms: int, viewer_id: str | None = None
) -> list[OpenRace]:
    """The first few of `open_races`, more briefly, and in one query."""
    rows = await connection.execute(_OPEN, {"club": club_id, "now": now_ms, "viewer": viewer_id})
    return [
        OpenRace(
            race_id,
            settings_view(msgspec.json.decode(settings, type=Settings)),
            moment(closes_ms),
            played,
        )
        for race_id, settings, closes_ms, played in rows
    ]


async def told_to_strangers(
    connection: AsyncConnection, race_id: str, now_ms: int
) -> SealedSummary | None:
    """None for a private club's race, as for one that does not exist."""
    race = await find_race(connection, race_id, None)
    return await summary_of(connection, race, None, now_ms) if race else None


def games_on(race: SealedRace) -> Select[str, str, str]:
    """Of each attempt that has ended: its `player_id`, its `game_id`, and its seat, `played_as`.

    It leaves out the players whom the table does, but not results that are held or void.
    """
    return (
        select(sealed_attempts.c.player_id, sealed_attempts.c.game_id, sealed_attempts.c.played_as)
        .join_from(sealed_attempts, players)
        .where(standings.is_listed(race), sealed_attempts.c.game_id.is_not(None))
    )


async def races_of(
    connection: AsyncConnection, player_id: str, paging: Paging, now_ms: int
) -> SealedList:
    """Those that they made or played, and their clubs'. The open ones come first."""
    by_link = sealed_races.c.club_id.is_(None)
    ids = select(sealed_races.c.id)
    theirs = union(
        ids.where(by_link, sealed_races.c.host_id == player_id),
        ids.join(sealed_attempts).where(by_link, sealed_attempts.c.player_id == player_id),
        ids.where(sealed_races.c.club_id.in_(clubs_of(player_id))),
    ).subquery()
    closes_ms = sealed_races.c.closes_ms
    order = (closes_ms <= now_ms, case((closes_ms > now_ms, closes_ms), else_=-closes_ms))
    page = RACES.join(theirs, theirs.c.id == sealed_races.c.id).order_by(*order, sealed_races.c.id)
    races = await races_in(connection, page.offset(paging.offset).limit(paging.size))
    total = (await connection.execute(select(func.count()).select_from(theirs))).scalar_one()
    entries = [await summary_of(connection, race, player_id, now_ms) for race in races]
    return SealedList(total, *paging, entries)
