"""How a broadcast names a tournament's games, and which of them matter most."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.periods import moment
from minearena.engine.match.views import settings_view
from minearena.engine.protocol.outgoing import PlayerName, SettingsView
from minearena.features.tournaments import access, places, records, scoring
from minearena.features.tournaments.model import Entrant, Format, State, Tournament
from minearena.features.tournaments.records import AnyRow
from minearena.features.tournaments.tables import entrants, heats, tournaments
from minearena.features.tournaments.views import Medal
from minearena.rooms.roster import Roster
from minearena.store.players import names_of
from minearena.store.tables import games, rooms

MOST_LIVE = 12
MOST_RECENT = 6
MOST_LEADERS = 24
MOST_SIDES = 4

_HEATS = (
    select(heats, rooms.c.roster, games.c.players)
    .outerjoin(rooms, rooms.c.code == heats.c.room)
    .outerjoin(games, games.c.id == heats.c.game_id)
)
_IS_LIVE = ~heats.c.counted & heats.c.game_id.is_(None) & rooms.c.code.is_not(None)


class BilledPlayer(Struct):
    player: PlayerName
    # In a knockout the wins in this tie, and otherwise the points in the tournament.
    score: int


class BilledGame(Struct):
    room: str
    # In seating order. Of a large field, only the leaders.
    sides: list[BilledPlayer]
    field: int
    # Once it is over.
    game: str | None = None
    started: bool = True
    round: int | None = None
    # In a knockout: 0 for the final and 1 for a semi-final, and which game of the tie this is.
    rounds_left: int | None = None
    number: int | None = None


class BilledEvent(Struct):
    # None where the caller may not have its link.
    id: str | None
    title: str
    format: Format
    state: State
    settings: SettingsView
    starts_at: datetime
    best_of: int | None
    rounds: int | None
    minutes: int | None
    elimination: bool
    players: int
    leaders: list[BilledPlayer]
    podium: list[Medal]


class Billing(NamedTuple):
    """The same for every viewer."""

    event: BilledEvent
    live: list[BilledGame]
    recent: list[BilledGame]
    # If there is one, only its members may be told any of this.
    private_club: str | None


async def of_tournament(connection: AsyncConnection, tournament_id: str) -> Billing:
    """For one who has its link."""
    tournament = await records.require_tournament(connection, tournament_id)
    own = _HEATS.where(heats.c.tournament_id == tournament.id)
    weights = (
        select(entrants.c.room, func.max(entrants.c.score).label("best"))
        .add_columns(func.sum(entrants.c.score).label("total"))
        .add_columns(func.min(entrants.c.seed).label("seed"))
        .where(entrants.c.tournament_id == tournament.id, entrants.c.room.is_not(None))
        .group_by(entrants.c.room)
        .subquery()
    )
    by_score = (weights.c.best.desc(), weights.c.total.desc())
    order = (heats.c.round.desc(), *(() if tournament.format == "knockout" else by_score))
    playing = own.join(weights, weights.c.room == heats.c.room).where(_IS_LIVE)
    playing = playing.order_by(*order, weights.c.seed).limit(MOST_LIVE)
    ended = own.where(games.c.finished_ms.is_not(None)).order_by(games.c.finished_ms.desc())
    rows = [*await connection.execute(playing), *await connection.execute(ended.limit(MOST_RECENT))]
    billing = await _billing(connection, tournament, rows)
    if tournament.best_of:
        to_win = tournament.best_of // 2 + 1
        billing.live.sort(key=lambda game: (game.rounds_left, -_match_points(game, to_win)))
    leaders = await places.places_of(connection, tournament, 1, MOST_LEADERS)
    billing.event.id = tournament.id
    billing.event.leaders = [BilledPlayer(place.player, place.totals.score) for place in leaders]
    billing.event.podium = await _podium(connection, tournament)
    return billing


async def of_room(connection: AsyncConnection, code: str) -> Billing | None:
    """A tournament's game, with the rest of its tie. None for any other room, even one to come."""
    heat = (await connection.execute(_HEATS.where(heats.c.room == code))).first()
    # A code is used again once its room has gone.
    if heat is None or (heat.roster and Roster.from_json(heat.roster).settings.fixture != heat.id):
        return None
    tournament = await records.require_tournament(connection, heat.tournament_id)
    rows = [heat] if heat.roster or heat.players else []
    if tournament.format == "knockout" and rows:
        rows = await _tie_of(connection, tournament, heat) or rows
    billing = await _billing(connection, tournament, rows)
    if any(game.rounds_left == 0 for game in billing.recent):
        billing.event.podium = await _podium(connection, tournament)
    return billing


async def room_on_show(connection: AsyncConnection, player_id: str) -> str | None:
    """Where a player has a game in a tournament that is public or a club's."""
    query = select(entrants.c.room).join(tournaments).where(entrants.c.player_id == player_id)
    query = query.where(entrants.c.room.is_not(None), tournaments.c.state == "running")
    is_listed = tournaments.c.public | tournaments.c.club_id.is_not(None)
    code: str | None = await connection.scalar(query.where(is_listed).limit(1))
    return code


async def _tie_of(
    connection: AsyncConnection, tournament: Tournament, heat: AnyRow
) -> list[AnyRow]:
    """Its game that is due, if any, and its latest that is over."""
    side = await records.find_entrant(connection, tournament.id, _players_in(heat)[0])
    if side is None:
        return []
    played = [mark.game for mark in side.marks_in(heat.round) if mark.game]
    due: ColumnElement[bool] = ~heats.c.counted & (heats.c.room == side.room)
    query = _HEATS.where(heats.c.tournament_id == tournament.id, heats.c.round == heat.round)
    query = query.where(due | heats.c.game_id.in_(played[-1:]))
    rows = await connection.execute(query.order_by(heats.c.counted))
    return [row for row in rows if row.roster or row.players]


async def _billing(
    connection: AsyncConnection, tournament: Tournament, rows: Sequence[AnyRow]
) -> Billing:
    seated = {row.id: _players_in(row) for row in rows}
    everyone = {player for players in seated.values() for player in players}
    found = await records.entrants_of(connection, tournament.id, entrants.c.player_id.in_(everyone))
    field = {entrant.player_id: entrant for entrant in found}
    names = await names_of(connection, field)
    counts = select(func.count().filter(records.LISTED), func.count().filter(entrants.c.seed > 0))
    counted = await connection.execute(counts.where(entrants.c.tournament_id == tournament.id))
    listed, seeded = counted.one()
    billed: dict[bool, list[BilledGame]] = defaultdict(list)
    for row in rows:
        sides = [field[player] for player in seated[row.id] if player in field]
        game = BilledGame(row.room, [], len(seated[row.id]), row.game_id)
        game.started = bool(row.game_id or Roster.from_json(row.roster).game)
        game.round = None if tournament.format == "arena" else row.round
        if tournament.format == "knockout" and sides:
            game.rounds_left = (seeded - 1).bit_length() - row.round
            game.number = _number_in_tie(sides[0], row)
        game.sides = [
            BilledPlayer(names[side.player_id], _score_of(tournament, side, row.round))
            for side in sides
        ]
        if len(sides) > MOST_SIDES:
            game.sides = sorted(game.sides, key=lambda side: -side.score)[:MOST_SIDES]
        billed[row.game_id is None].append(game)
    is_open = await access.may_see(connection, tournament.club_id, None)
    private_club = None if is_open else tournament.club_id
    return Billing(_event(tournament, listed), billed[True], billed[False], private_club)


def _event(tournament: Tournament, players: int) -> BilledEvent:
    return BilledEvent(
        id=tournament.id if tournament.public or tournament.club_id else None,
        title=tournament.title,
        format=tournament.format,
        state=tournament.state,
        settings=settings_view(tournament.settings),
        starts_at=moment(tournament.starts_ms),
        best_of=tournament.best_of,
        rounds=tournament.rounds,
        minutes=tournament.minutes,
        elimination=tournament.elimination,
        players=players,
        leaders=[],
        podium=[],
    )


async def _podium(connection: AsyncConnection, tournament: Tournament) -> list[Medal]:
    return [
        Medal(each.rank, each.player) for each in await places.podium_of(connection, tournament)
    ]


def _players_in(heat: AnyRow) -> list[str]:
    if heat.players:
        return msgspec.json.decode(heat.players, type=list[str])
    return list(Roster.from_json(heat.roster).seats)


def _score_of(tournament: Tournament, side: Entrant, round_number: int) -> int:
    if tournament.format == "knockout":
        return sum(mark.outcome == "win" for mark in side.marks_in(round_number))
    return scoring.totals_of(tournament, side).score


def _number_in_tie(side: Entrant, heat: AnyRow) -> int:
    """A void game is played again under the same number."""
    number = 1
    for mark in side.marks_in(heat.round):
        if heat.game_id is not None and mark.game == heat.game_id:
            break
        number += mark.counts
    return number


def _match_points(game: BilledGame, to_win: int) -> int:
    """How many of its players would take the tie by winning it."""
    return sum(side.score == to_win - 1 for side in game.sides)
