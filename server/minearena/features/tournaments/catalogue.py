"""Finds tournaments for the list, a tournament's page, a game and a profile."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Select, false, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.identifiers import is_id
from minearena.common.periods import moment
from minearena.engine.match.views import settings_view
from minearena.features.clubs.membership import clubs_of, find_club
from minearena.features.tournaments import access, casting, places, records, rounds, standings
from minearena.features.tournaments.model import CALLED_OFF, topic_of
from minearena.features.tournaments.tables import entrants, heats, tournaments
from minearena.features.tournaments.views import (
    Cabinet,
    HeatView,
    HostClub,
    Medal,
    TournamentList,
    TournamentPage,
    TournamentSummary,
    Trophy,
)
from minearena.node.feature import Node
from minearena.store.paging import Paging, pages_of
from minearena.store.players import names_of
from minearena.store.tables import players

LISTED_LIVE = 50
LISTED_FINISHED = 15
CALLED_OFF_LISTED_MS = 7 * 24 * 60 * 60_000
TROPHIES_SHOWN = 50

_WINNER = (
    select(entrants.c.player_id).filter_by(tournament_id=tournaments.c.id, trophy=1)
).scalar_subquery()
SUMMARIES = select(tournaments, records.FIELD_SIZE, _WINNER.label("winner"))


async def listing(connection: AsyncConnection, viewer: str | None, now_ms: int) -> TournamentList:
    """Public tournaments, those by link that the viewer is part of, and their clubs'."""
    banned = select(players.c.id).where(
        players.c.id == tournaments.c.organiser_id, players.c.banned_until_ms > now_ms
    )
    in_own_club = tournaments.c.club_id.in_(clubs_of(viewer)) if viewer else false()
    for_all = tournaments.c.public & ~banned.exists()
    shown = SUMMARIES.where(for_all | in_own_club | _involves(viewer), access.visible_to(viewer))
    soonest = shown.order_by(tournaments.c.starts_ms, tournaments.c.id).limit(LISTED_LIVE)
    latest = shown.order_by(tournaments.c.starts_ms.desc()).limit(LISTED_FINISHED)
    state = tournaments.c.state
    is_recent = tournaments.c.starts_ms > now_ms - CALLED_OFF_LISTED_MS
    called_off = latest.where(state.in_(CALLED_OFF), is_recent, _involves(viewer))
    return TournamentList(
        now=moment(now_ms),
        running=await summaries_of(connection, soonest.where(state == "running"), now_ms),
        upcoming=await summaries_of(connection, soonest.where(state == "scheduled"), now_ms),
        finished=await summaries_of(connection, latest.where(state == "finished"), now_ms),
        called_off=await summaries_of(connection, called_off, now_ms),
    )


async def page(
    connection: AsyncConnection, tournament_id: str, paging: Paging, viewer: str | None, now_ms: int
) -> TournamentPage:
    tournament = await access.require_visible_tournament(connection, tournament_id, viewer)
    query = SUMMARIES.where(tournaments.c.id == tournament_id)
    lines, own = await standings.lines_of(connection, tournament, paging, viewer)
    removed = None
    if viewer is not None and own is None:
        removed = await records.find_entrant(connection, tournament_id, viewer)
    podium = await places.podium_of(connection, tournament)
    champion = next((place.player.id for place in podium if place.trophy == 1), None)
    resume_ms = None
    if (tournament.format, tournament.state) == ("rounds", "running"):
        field = await records.entrants_of(connection, tournament_id)
        resume_ms = rounds.resume_deadline(tournament, field)
    is_moderator = select(players.c.moderator).filter_by(id=viewer)
    summary = (await summaries_of(connection, query, now_ms))[0]
    not_told = await casting.not_told(connection, tournament_id) if summary.casters else set()
    return TournamentPage(
        tournament=summary,
        now=moment(now_ms),
        topic=topic_of(tournament_id),
        standings=lines,
        page=paging.page,
        page_size=paging.size,
        you=own,
        removed=removed is not None and not removed.listed,
        eligible=await access.may_enter(connection, tournament, viewer),
        manages=await access.may_manage(connection, tournament, viewer),
        moderates=viewer is not None and bool(await connection.scalar(is_moderator)),
        casts=any(caster.id == viewer for caster in summary.casters),
        has_cast=viewer is not None and await casting.has_cast(connection, tournament_id, viewer),
        asked_to_agree=viewer in not_told,
        yet_to_agree=len(not_told),
        resume_by=moment(resume_ms) if resume_ms else None,
        podium=[Medal(place.rank, place.player) for place in podium],
        bracket=await standings.bracket_of(connection, tournament, champion),
    )


async def heat(
    connection: AsyncConnection, heat_id: str, viewer: str | None, now_ms: int
) -> HeatView:
    """A game leads to a tournament by link only for those who are part of it, or of its club."""
    query = select(heats).filter_by(id=heat_id)
    row = (await connection.execute(query)).first() if is_id(heat_id) else None
    if row is not None:
        leads_back = tournaments.c.public | tournaments.c.club_id.is_not(None) | _involves(viewer)
        own = SUMMARIES.where(
            tournaments.c.id == row.tournament_id, leads_back, access.visible_to(viewer)
        )
        for summary in await summaries_of(connection, own, now_ms):
            return HeatView(summary, row.round)
    raise records.no_such_tournament()


async def trophies_of(connection: AsyncConnection, player_id: str, viewer: str | None) -> Cabinet:
    if not is_id(player_id):
        return Cabinet([])
    held = entrants.alias()
    rows = await connection.execute(
        select(tournaments, records.FIELD_SIZE, held.c.trophy)
        .join(held, held.c.tournament_id == tournaments.c.id)
        .where(held.c.player_id == player_id, held.c.trophy.is_not(None))
        .where(access.visible_to(viewer))
        .order_by(tournaments.c.starts_ms.desc())
        .limit(TROPHIES_SHOWN)
    )
    trophies = []
    for row in rows:
        link = row.id if row.public or row.club_id or viewer == player_id else None
        starts_at = moment(row.starts_ms)
        trophies.append(Trophy(row.trophy, link, row.title, row.format, starts_at, row.players))
    return Cabinet(trophies)


async def export_organised(node: Node, player_id: str) -> AsyncIterator[bytes]:
    query = select(tournaments).filter_by(organiser_id=player_id)
    async for rows in pages_of(node.database, query, [tournaments.c.id]):
        yield msgspec.json.encode(rows)


def _involves(viewer: str | None) -> ColumnElement[bool]:
    if viewer is None:
        return false()
    entered = select(entrants.c.tournament_id).filter_by(player_id=viewer)
    runs = (tournaments.c.organiser_id == viewer) | records.cast_by(viewer)
    return runs | tournaments.c.id.in_(entered)


async def summaries_of(
    connection: AsyncConnection, query: Select[*tuple[Any, ...]], now_ms: int
) -> list[TournamentSummary]:
    rows = (await connection.execute(query)).all()
    named = {player for row in rows for player in (row.organiser_id, row.winner) if player}
    names = await names_of(connection, named) if named else {}
    clubs = {
        club.id: HostClub(club.id, club.name, club.zone)
        for club_id in {row.club_id for row in rows if row.club_id}
        if (club := await find_club(connection, club_id))
    }
    ids = [row.id for row in rows]
    casters = await casting.casters_by_tournament(connection, ids) if ids else {}
    summaries = []
    for row in rows:
        tournament = records.tournament_in(row)
        summary = TournamentSummary(
            id=row.id,
            title=row.title,
            organiser=names.get(row.organiser_id),
            regular=row.regular_ms is not None,
            format=row.format,
            public=row.public,
            settings=settings_view(replace(tournament.settings, cast=row.id in casters)),
            state=row.state,
            starts_at=moment(row.starts_ms),
            ends_at=moment(tournament.ends_ms) if tournament.ends_ms else None,
            minutes=row.minutes,
            best_of=row.best_of,
            rounds=row.rounds,
            elimination=row.elimination,
            round=min(row.round, row.rounds or 1),
            players=row.players,
            max_players=row.max_players,
            takes_entries=tournament.takes_entries(now_ms),
            winner=names.get(row.winner),
            club=clubs.get(row.club_id),
            schedule=row.schedule_id,
            casters=casters.get(row.id, []),
        )
        summaries.append(summary)
    return summaries
