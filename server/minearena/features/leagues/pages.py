"""What the club's main page, its league's page and the home page show."""

from datetime import date

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs.invites import ClubLink, link_of
from minearena.features.clubs.membership import (
    Club,
    Role,
    club_topic,
    find_club_and_role,
    no_such_club,
)
from minearena.features.clubs.overview import ClubView
from minearena.features.dailies.schedule import day_at, ends_ms
from minearena.features.leagues.champions import Champions
from minearena.features.leagues.league import League, LeagueStanding, read_version
from minearena.features.leagues.months import finishes_ms, month_at, month_name, month_of
from minearena.features.leagues.scoring import LeagueRules
from minearena.features.leagues.service import Leagues
from minearena.features.leagues.today import PLAYERS_SHOWN, ClubDay, club_day
from minearena.features.sealed.races import OpenRace, closing_soonest
from minearena.features.tournaments.club_events import ClubEvent, coming_events
from minearena.node.feature import Node

TOP_SHOWN = 5
# A smaller club has its link on its main page.
GROWN_MEMBERS = 6


class ClubPage(Struct):
    club: ClubView
    topic: str
    today: ClubDay
    ends_in_ms: int
    rules: LeagueRules
    # The top of this month's league, and the viewer.
    standings: list[LeagueStanding]
    # Of the latest month that had any.
    champions: Champions | None
    events: list[ClubEvent]
    races: list[OpenRace]
    online: list[PlayerName]
    online_count: int
    link: ClubLink | None


class ChartLine(Struct):
    player: PlayerName
    # After each day of the month so far.
    points: list[int]


class LeagueTable(Struct):
    standings: list[LeagueStanding]
    month: str
    finished: bool
    rules: LeagueRules
    chart: list[ChartLine]
    first_month: str
    this_month: str
    club: ClubView
    topic: str


class ClubStanding(Struct):
    club: Club
    members: int
    played_today: int
    rank_today: int | None
    league: LeagueStanding | None


async def club_page(node: Node, leagues: Leagues, club_id: str, viewer_id: str | None) -> ClubPage:
    now_ms = node.clock.now()
    today = day_at(now_ms)
    async with node.database.read() as connection:
        club, role = await _visible(connection, club_id, viewer_id)
        version = await read_version(connection, club.id, month_of(today))
        events = await coming_events(connection, club.id, now_ms)
        races = await closing_soonest(connection, club.id, now_ms, viewer_id)
    league = await leagues.cache.get(club.id, month_of(today), version)
    page = ClubPage(
        club=_view(club, role, league),
        topic=club_topic(club.id),
        today=club_day(league, today, viewer_id),
        ends_in_ms=ends_ms(today) - now_ms,
        rules=league.scoreboard.rules,
        standings=league.top(TOP_SHOWN, viewer_id),
        champions=None,
        events=events,
        races=races,
        online=[],
        online_count=0,
        link=None,
    )
    page.champions = next(iter(await leagues.champions.of(league)), None)
    if role is not None:
        online = await leagues.online.of(league)
        page.online = [league.names[player] for player in online[:PLAYERS_SHOWN]]
        page.online_count = len(online)
    if role is not None and page.club.members < GROWN_MEMBERS:
        async with node.database.snapshot() as connection:
            await _visible(connection, club_id, viewer_id)
            page.link = await link_of(connection, club.id)
    return page


async def league_table(
    node: Node, leagues: Leagues, club_id: str, viewer_id: str | None, month: date
) -> LeagueTable:
    now_ms = node.clock.now()
    this_month = month_at(now_ms)
    async with node.database.read() as connection:
        club, role = await _visible(connection, club_id, viewer_id)
        version = await read_version(connection, club.id, this_month)
    league = await leagues.cache.get(club.id, this_month, version)
    table = LeagueTable(
        standings=[],
        month=month_name(month),
        finished=month < this_month and now_ms >= finishes_ms(month),
        rules=league.scoreboard.rules,
        chart=[],
        first_month=month_name(league.first_month),
        this_month=month_name(this_month),
        club=_view(club, role, league),
        topic=club_topic(club.id),
    )
    if not league.first_month <= month <= this_month:
        return table
    if month != this_month:
        league = await leagues.cache.get(club.id, month)
    table.standings = list(league.standings.values())
    table.rules = league.scoreboard.rules
    table.chart = [
        ChartLine(each.player, league.scoreboard.running_totals(each.player.id, day_at(now_ms)))
        for each in league.top(TOP_SHOWN, viewer_id)
    ]
    return table


async def club_standing(leagues: Leagues, club: Club, player_id: str, today: date) -> ClubStanding:
    league = await leagues.cache.get(club.id, month_of(today))
    ranks = league.order_on(today).ranks
    standing = league.standings.get(player_id)
    return ClubStanding(club, len(league.members), len(ranks), ranks.get(player_id), standing)


async def _visible(
    connection: AsyncConnection, club_id: str, viewer_id: str | None
) -> tuple[Club, Role | None]:
    club, role = await find_club_and_role(connection, club_id, viewer_id)
    if club is None or not (club.public or role):
        raise no_such_club()
    return club, role


def _view(club: Club, role: Role | None, league: League) -> ClubView:
    size = len(league.members)
    return ClubView(club.id, club.name, club.zone, club.public, size, role, club_topic(club.id))
