"""Which public games are most worth watching: of those under way, and of those just played."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.match.modes import mode_of
from minearena.engine.match.settings import Settings
from minearena.features.friends.activity import hidden_among
from minearena.features.friends.public_rooms import ListedRoom, open_rosters
from minearena.features.rankings.glicko import FIRST_RATING
from minearena.features.rankings.latest_duels import latest_duels
from minearena.features.rankings.ratings import ratings_of
from minearena.features.tournaments.public_games import latest_public_games, occasions_of
from minearena.store.tables import games, players, results

RECENT_MS = 7 * 24 * 60 * 60_000
MOST_REPLAYS = 5
# Of each kind.
_MOST_READ = 30
# A larger game's replay is too heavy to send to everyone who opens a page.
_MOST_CELLS_REPLAYED = 10_000


class Pick(Struct):
    # A room's code if the game is under way, or else the game's id.
    id: str
    # The tournament's id and title, if it is a game of one.
    tournament: str | None
    title: str | None
    final: bool


class Featured(Struct):
    live: list[Pick]
    recent: list[Pick]


class _Candidate(NamedTuple):
    id: str
    level: str | None
    fixture: str | None
    players: Sequence[str]


async def featured_among(
    connection: AsyncConnection, listed: Sequence[ListedRoom], now_ms: int
) -> Featured:
    live = [
        _Candidate(
            game.room, game.settings.level, game.settings.fixture, [one.id for one in game.players]
        )
        for game in sorted(listed, key=lambda game: game.running_ms or 0)
    ]
    recent = await _best_first(connection, await _recent(connection, now_ms))
    return Featured(await _best_first(connection, live), recent[:MOST_REPLAYS])


async def _best_first(connection: AsyncConnection, newest_first: list[_Candidate]) -> list[Pick]:
    """Finals lead. Then the second-best rating decides, as it is high in a strong, close game."""
    occasions = await occasions_of(connection, [one.fixture for one in newest_first if one.fixture])
    ratings = await ratings_of(connection, {seat for one in newest_first for seat in one.players})

    def merit(game: _Candidate) -> tuple[bool, list[float], int]:
        occasion = occasions.get(game.fixture or "")
        known = [ratings.get((player, game.level or "")) for player in game.players]
        field = sorted((each.rating if each else FIRST_RATING for each in known), reverse=True)
        return bool(occasion and occasion.is_final), field[1:2], len(field)

    return [
        Pick(game.id, *occasions.get(game.fixture or "", (None, None, False)))
        for game in sorted(newest_first, key=merit, reverse=True)
    ]


async def _recent(connection: AsyncConnection, now_ms: int) -> list[_Candidate]:
    """Games that were listed while they ran, that someone won by clearing, and that stand."""
    since_ms = now_ms - RECENT_MS
    ids = {roster.game for roster in (await open_rosters(connection)).values() if roster.game}
    ids |= await latest_duels(connection, _MOST_READ)
    ids |= await latest_public_games(connection, since_ms, _MOST_READ)
    finished = select(games.c.id, games.c.settings).where(
        games.c.id.in_(ids), games.c.finished_ms >= since_ms, games.c.void.is_not(True)
    )
    rows = await connection.execute(finished.order_by(games.c.finished_ms.desc()))
    settings = {row.id: msgspec.json.decode(row.settings, type=Settings) for row in rows}
    seats = await _seats_in_sound_games(connection, settings, now_ms)
    hidden = await hidden_among(connection, {seat for game in seats.values() for seat in game})
    return [
        _Candidate(game, rules.level, rules.fixture, seats[game])
        for game, rules in settings.items()
        if game in seats
        and rules.secret_until_ms is None
        and (rules.public or (mode_of(rules).always_listed and hidden.isdisjoint(seats[game])))
        and rules.width * rules.height * len(seats[game]) <= _MOST_CELLS_REPLAYED
    ]


async def _seats_in_sound_games(
    connection: AsyncConnection, game_ids: Collection[str], now_ms: int
) -> dict[str, list[str]]:
    """Leaves out a game that nobody cleared, or that has a held result or a banned player."""
    doubtful = results.c.held.is_not(None) | (players.c.banned_until_ms > now_ms)
    query = select(results.c.game_id, results.c.player_id, results.c.state, doubtful).join(players)
    seats: dict[str, list[str]] = {}
    cleared, in_doubt = set(), set()
    for game, player, state, is_doubtful in await connection.execute(
        query.where(results.c.game_id.in_(list(game_ids)))
    ):
        seats.setdefault(game, []).append(player)
        if state == "cleared":
            cleared.add(game)
        if is_doubtful:
            in_doubt.add(game)
    return {game: seats[game] for game in cleared - in_doubt}
