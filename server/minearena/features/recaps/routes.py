"""A board's attempts as one race, for those who know the board, and a player's pace for sharing."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from minearena.common.errors import RefusalError
from minearena.common.text import counted, gettext
from minearena.engine.match import views
from minearena.engine.match.replay import Replay
from minearena.engine.protocol.outgoing import PlayerState
from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.clubs.access import require_visible
from minearena.features.clubs.membership import Club, find_club, members_of
from minearena.features.dailies import attempts as daily_attempts
from minearena.features.dailies import schedule
from minearena.features.dailies.routes import Day
from minearena.features.friends.relations import self_and_friends
from minearena.features.games.finished import log_of, play_again, require_game, start_of
from minearena.features.games.routes import accepts_gzip, replay_response
from minearena.features.recaps.attempts import (
    MOST_BOARDS,
    Games,
    Players,
    RecapAttempt,
    own_result,
    pick,
    read_attempts,
)
from minearena.features.recaps.pace import Pace, encode_pace
from minearena.features.recaps.race import RecapFacts, RecapStory, encode_race
from minearena.features.sealed import races as sealed_races
from minearena.features.sealed.records import require_race
from minearena.node.feature import Node
from minearena.web.result_cache import ResultCache
from minearena.web.routing import From, Routes, joined


class Lineup(Struct):
    club: Club | None
    attempts: list[RecapAttempt]
    shown: list[str]
    most_shown: int
    own_game: str | None
    secret_until: datetime | None


class BoardPace(Struct):
    challenge: str
    state: PlayerState
    held: bool
    time_ms: int | None
    pace: list[Pace]


class DayPace(Struct):
    boards: list[BoardPace]


class PlayersQuery(Struct):
    players: str = ""


class ClubQuery(PlayersQuery):
    club: str = ""


class _Contest(NamedTuple):
    """One board, and those whose attempts at it belong together."""

    played: Games
    among: Players | None
    club: Club | None
    closes_ms: int


async def _daily(day: Day, id: str, query: ClubQuery, viewer: ViewerId, node: Node) -> Lineup:
    fixture = schedule.Fixture(day, schedule.read_challenge(id))
    played, closes_ms = daily_attempts.games_on(fixture), schedule.closes_ms(day)
    if query.club:
        async with node.database.read() as connection:
            club = await require_visible(connection, query.club, viewer)
        contest = _Contest(played, members_of(club.id), club, closes_ms)
    else:
        contest = _Contest(played, self_and_friends(viewer or ""), None, closes_ms)
    return await _line_up(node, contest, viewer, query)


async def _sealed(id: str, query: PlayersQuery, viewer: ViewerId, node: Node) -> Lineup:
    async with node.database.read() as connection:
        race = await require_race(connection, id, viewer)
        club = await find_club(connection, race.club_id) if race.club_id else None
    contest = _Contest(sealed_races.games_on(race), None, club, race.closes_ms)
    return await _line_up(node, contest, viewer, query)


async def _line_up(
    node: Node, contest: _Contest, viewer: str | None, query: PlayersQuery
) -> Lineup:
    """Every route that shows a race comes through here, before it looks in the cache."""
    wanted = _read_players(query.players)
    secret = node.clock.now() < contest.closes_ms
    async with node.database.snapshot() as connection:
        own = await own_result(connection, contest.played, viewer) if viewer else None
        if secret:
            _require_cleared(own.state if own else None)
        own_game = own.game_id if own else None
        attempts = await read_attempts(connection, contest.played, contest.among, viewer, own_game)
    return Lineup(
        club=contest.club,
        attempts=attempts,
        shown=[attempt.player.id for attempt in pick(attempts, viewer, wanted)],
        most_shown=MOST_BOARDS,
        own_game=own_game,
        secret_until=datetime.fromtimestamp(contest.closes_ms / 1000, UTC) if secret else None,
    )


def _require_cleared(state: PlayerState | None) -> None:
    if state != "cleared":
        message = gettext(
            "This board can still be played, so it is secret. Until it closes, only those who have "
            "cleared it can watch the race."
        )
        raise RefusalError("board_secret", message)


def _read_players(text: str) -> Sequence[str]:
    wanted = list(dict.fromkeys(text.replace(",", " ").split()))
    if len(wanted) > MOST_BOARDS:
        message = counted("A race shows at most {count} players at once.", count=MOST_BOARDS)
        raise RefusalError("bad_request", message)
    return wanted


DailyLineup = Annotated[Lineup, From(_daily)]
SealedLineup = Annotated[Lineup, From(_sealed)]
_RACE = joined("RecapDocument", RecapFacts, Replay, RecapStory)

routes = Routes()


@routes.add("GET /api/v1/recaps/daily/{date}", "Your pace on each of a day's boards")
async def show_pace(
    request: Request, player: Player, day: Day, node: Node, cache: ResultCache
) -> DayPace:
    """It has the attempts that you have finished, except void ones. A held one has no `time_ms`.

    `pace` cuts your time into 8 equal parts. The three in which you clicked most are `quick`, the
    next three `steady`, and the others `slow`, but a part with a mistake is `mistake`. It depends
    on nothing else, so it is safe to show to those who have yet to play.
    """
    boards = []
    for challenge in schedule.CHALLENGES:
        played = daily_attempts.games_on(schedule.Fixture(day, challenge))
        async with node.database.read() as connection:
            own = await own_result(connection, played, player.id)
        if own is None or own.void:
            continue
        strip = await cache.get(request, f"pace {own.game_id}", partial(_pace, node, own.game_id))
        time_ms = own.played_ms if own.state == "cleared" and not own.held else None
        pace = msgspec.json.decode(strip, type=list[Pace])
        boards.append(BoardPace(challenge, own.state, bool(own.held), time_ms, pace))
    return DayPace(boards)


@routes.add("GET /api/v1/recaps/daily/{date}/{id}", "Who can be watched in a daily's race")
async def show_daily_lineup(lineup: DailyLineup) -> Lineup:
    """The finished attempts of the members of `club`, or else of you and your friends. Until the
    board closes, at `secret_until`, only those who have cleared it get an answer.

    - `attempts` has the best 1,000, and yours. Held and void attempts, bots and banned players are
      left out.
    - `shown` has the ids of those whom the replay shows, at most `most_shown`. Choose them with
      `players`, as ids with commas between. By default they are the first three, you, and those
      nearest to you.
    - `own_game` is your attempt, even if it is left out.
    """
    return lineup


@routes.add(
    "GET /api/v1/recaps/daily/{date}/{id}/replay", "A daily's attempts as one race", gives=[_RACE]
)
async def show_daily_race(
    request: Request, lineup: DailyLineup, viewer: ViewerId, node: Node, cache: ResultCache
) -> Response:
    """It takes the same query as `GET /api/v1/recaps/daily/{date}/{id}`, and is for the same
    callers. It has the form of a game's replay, with no seed. The winner has the first seat.

    `moments` tells the race up to the first clear. In a `lead`, `seat` gets ahead of `overtaken`
    in cells opened, and `after_mistake` says that the latter was frozen or out. A lead is left out
    if it is narrow or brief, unless it wins the race.
    """
    return await _race(request, lineup, viewer, node, cache)


@routes.add("GET /api/v1/recaps/sealed/{id}", "Who can be watched in a sealed race")
async def show_sealed_lineup(lineup: SealedLineup) -> Lineup:
    """It is like `GET /api/v1/recaps/daily/{date}/{id}`, for all who have played the race."""
    return lineup


@routes.add(
    "GET /api/v1/recaps/sealed/{id}/replay", "A sealed race's attempts side by side", gives=[_RACE]
)
async def show_sealed_race(
    request: Request, lineup: SealedLineup, viewer: ViewerId, node: Node, cache: ResultCache
) -> Response:
    """It is like `GET /api/v1/recaps/daily/{date}/{id}/replay`."""
    return await _race(request, lineup, viewer, node, cache)


async def _race(
    request: Request, lineup: Lineup, viewer: str | None, node: Node, cache: ResultCache
) -> Response:
    shown = [attempt for attempt in lineup.attempts if attempt.player.id in lineup.shown]
    if not shown:
        raise RefusalError("no_such_game", gettext("Nobody here has finished this board."))
    async with node.database.read() as connection:
        games = [await require_game(connection, attempt.game) for attempt in shown]
    for game in games:
        for hook in node.hooks.on_board_shown:
            await hook(game, viewer)
    facts = RecapFacts(views.settings_view(games[0].settings), [each.player for each in shown])
    compress = accepts_gzip(request)

    async def make() -> bytes:
        logs = [await log_of(node.database, game) for game in games]
        starts = [start_of(game) for game in games]
        return await node.workers.documents.run(encode_race, facts, starts, compress, *logs)

    key = f"recap {[game.id for game in games]} {compress} {facts.players}"
    return replay_response(await cache.get(request, key, make), compress)


async def _pace(node: Node, game_id: str) -> bytes:
    async with node.database.read() as connection:
        game = await require_game(connection, game_id)
    return await play_again(node.database, node.workers.documents, game, encode_pace)
