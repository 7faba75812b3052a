"""A club's main page, its league and its champions."""

from msgspec import Struct

from minearena.common.clock import Clock
from minearena.common.identifiers import is_id
from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.clubs.access import AdminsClub, VisibleClub
from minearena.features.clubs.membership import Club, clubs_joined_by, find_club_and_role
from minearena.features.clubs.service import Clubs
from minearena.features.dailies.schedule import day_at, read_month
from minearena.features.leagues import pages
from minearena.features.leagues.champions import Champions
from minearena.features.leagues.months import month_at, month_of
from minearena.features.leagues.pages import ClubPage, ClubStanding, LeagueTable
from minearena.features.leagues.rules import RulesEdit, change_rules
from minearena.features.leagues.scoring import LeagueRules
from minearena.features.leagues.service import Leagues
from minearena.node.feature import Node
from minearena.store.database import Database
from minearena.web.routing import Routes

CLUBS_SHOWN = 3


class LeagueQuery(Struct):
    month: str = ""


class PastChampions(Struct):
    months: list[Champions]


class ClubStandings(Struct):
    clubs: list[ClubStanding]


class LeagueTrophy(Struct):
    club: Club
    month: str
    points: int


class LeagueTrophies(Struct):
    trophies: list[LeagueTrophy]


routes = Routes()


@routes.add("GET /api/v1/clubs/{id}/today", "A club's main page")
async def show_club_today(id: str, viewer: ViewerId, node: Node, leagues: Leagues) -> ClubPage:
    """`played`, `waiting` and `online` each list at most 20 members, beside their full count.
    `played` and `standings` also have your own line. Only members are told who is `online`, and
    only they get the `link`, while the club has fewer than 6 members.
    """
    return await pages.club_page(node, leagues, id, viewer)


@routes.add("GET /api/v1/clubs/{id}/league", "A month of a club's league")
async def show_league(
    id: str, query: LeagueQuery, viewer: ViewerId, node: Node, leagues: Leagues
) -> LeagueTable:
    """`month` is `YYYY-MM`. By default it is this month in UTC, today included.

    `standings` has every member with a point, and equal points share a rank. A cleared board earns
    one point, and one more for each other member who cleared it and did not do better. A month is
    `finished` once its last day's overtime is over. It keeps the members and the `rules` that it
    had at its last midnight. `chart` follows the first five and you.
    """
    today = day_at(node.clock.now())
    month = read_month(query.month, today) if query.month else month_of(today)
    return await pages.league_table(node, leagues, id, viewer, month)


@routes.add("PATCH /api/v1/clubs/{id}/league", "As an admin, change a league's rules")
async def edit_league(
    admin: Player, club: AdminsClub, body: RulesEdit, clubs: Clubs, leagues: Leagues, clock: Clock
) -> LeagueRules:
    """They hold for the whole of this month, and for later ones. Whatever you leave out stays as it
    is. `boards` are the ids of dailies.
    """
    leagues.rule_changes.spend(club.id, clock.now())
    async with clubs.changing(club.id, admin.id, "admin") as roster:
        return await change_rules(roster.connection, club.id, month_at(clock.now()), body)


@routes.add("GET /api/v1/clubs/{id}/champions", "A club's past champions")
async def list_champions(club: VisibleClub, leagues: Leagues, clock: Clock) -> PastChampions:
    """The latest month comes first. One in which nobody scored is left out."""
    current = await leagues.cache.get(club.id, month_at(clock.now()))
    return PastChampions(await leagues.champions.of(current))


@routes.add("GET /api/v1/me/leagues", "Where you stand in your clubs today")
async def show_own_standings(
    viewer: ViewerId, leagues: Leagues, database: Database, clock: Clock
) -> ClubStandings:
    """It covers the 3 clubs that you joined last. A stranger has none."""
    if viewer is None:
        return ClubStandings([])
    async with database.read() as connection:
        clubs = (await clubs_joined_by(connection, viewer))[-CLUBS_SHOWN:]
    today = day_at(clock.now())
    return ClubStandings(
        [await pages.club_standing(leagues, club, viewer, today) for club in clubs]
    )


@routes.add("GET /api/v1/players/{id}/league-trophies", "The leagues that a player has won")
async def list_league_trophies(
    id: str, viewer: ViewerId, leagues: Leagues, database: Database
) -> LeagueTrophies:
    """The latest comes first. Those of a private club are shown only to its members."""
    async with database.read() as connection:
        club_ids = await leagues.clubs_with_a_past(connection, id) if is_id(id) else []
        found = [await find_club_and_role(connection, club_id, viewer) for club_id in club_ids]
    trophies = [
        LeagueTrophy(club, won.month, won.points)
        for club, role in found
        if club and (club.public or role)
        for won in await leagues.months_won(club.id, id)
    ]
    return LeagueTrophies(sorted(trophies, key=lambda trophy: trophy.month, reverse=True))
