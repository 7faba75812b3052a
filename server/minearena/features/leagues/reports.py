"""A day's digest and a month's champions, as plain data. Nothing here writes."""

from contextlib import nullcontext
from datetime import date
from itertools import islice

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.dailies.schedule import CHALLENGES
from minearena.features.leagues.league import League, LeagueStanding
from minearena.features.leagues.months import finishes_ms, month_of

PODIUM = 3
TOP_OF_THE_LEAGUE = 5


class BoardFinish(Struct):
    # After any handicap, so a later place can have a faster time.
    place: int
    player: PlayerName
    time_ms: int


class BoardDigest(Struct):
    challenge: str
    finishers: int
    top: list[BoardFinish]


class Digest(Struct):
    day: date
    members: int
    played: int
    handicap: bool
    # Those that someone cleared.
    boards: list[BoardDigest]
    # Of the day's month.
    standings: list[LeagueStanding]


async def day_digest(connection: AsyncConnection, club_id: str, day: date) -> Digest | None:
    """None if no member cleared a board."""
    league = await _counted(connection, club_id, month_of(day))
    boards = [_board_digest(league, day, challenge) for challenge in CHALLENGES]
    if not any(board.finishers for board in boards):
        return None
    return Digest(
        day=day,
        members=len(league.members),
        played=len(league.order_on(day).ranks),
        handicap=league.scoreboard.rules.handicap,
        boards=[board for board in boards if board.finishers],
        standings=league.top(TOP_OF_THE_LEAGUE),
    )


async def champions_of(
    connection: AsyncConnection, club_id: str, month: date, now_ms: int
) -> list[LeagueStanding]:
    """The podium, with ties. It is empty until the month is finished, or if nobody scored."""
    if now_ms < finishes_ms(month):
        return []
    league = await _counted(connection, club_id, month)
    return [standing for standing in league.standings.values() if standing.rank <= PODIUM]


async def _counted(connection: AsyncConnection, club_id: str, month: date) -> League:
    league = League(lambda: nullcontext(connection), club_id, month)
    await league.catch_up()
    return league


def _board_digest(league: League, day: date, challenge: str) -> BoardDigest:
    board = league.scoreboard.boards[day, challenge]
    top = [
        BoardFinish(place, league.names[player], board.entries[player].time_ms or 0)
        for player, place in islice(board.places.items(), PODIUM)
    ]
    return BoardDigest(challenge, len(board.places), top)
