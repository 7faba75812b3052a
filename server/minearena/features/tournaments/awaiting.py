"""The tournaments that a player has to hear from, even on another page."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.tournaments.access import visible_to
from minearena.features.tournaments.model import LIVE, Format
from minearena.features.tournaments.records import LISTED, entrant_in
from minearena.features.tournaments.tables import entrants, tournaments
from minearena.store.tables import results

MOST_ENTRIES = 20
# After the start that it had, or was to have.
CANCELLATION_TOLD_MS = 24 * 60 * 60_000
MISSED_GAME_TOLD_MS = 24 * 60 * 60_000


class TournamentCall(Struct):
    id: str
    title: str
    format: Format
    state: Literal["scheduled", "running", "cancelled"]
    # How many the player has had in it.
    games: int
    room: str | None


class MissedGame(Struct):
    game: str
    tournament: str
    title: str
    # Otherwise the player is paused, or the tournament is over.
    out: bool


async def entries_of(
    connection: AsyncConnection, player_id: str, now_ms: int
) -> list[TournamentCall]:
    """The soonest first."""
    event, own = tournaments.c, entrants.c
    cancelled = (event.state == "cancelled") & (event.starts_ms > now_ms - CANCELLATION_TOLD_MS)
    query = (
        select(event.id, event.title, event.format, event.state, own.games, own.room)
        .join_from(entrants, tournaments)
        .where(own.player_id == player_id, LISTED, own.out_round.is_(None), visible_to(player_id))
        .where((own.status == "active") | own.room.is_not(None))
        .where(event.state.in_(LIVE) | cancelled)
        .order_by(event.state != "running", event.starts_ms, event.id)
    )
    return [TournamentCall(*row) for row in await connection.execute(query.limit(MOST_ENTRIES))]


async def games_missed_by(
    connection: AsyncConnection, player_id: str, now_ms: int
) -> list[MissedGame]:
    """Those that put the player out or paused them, the latest first."""
    event, own = tournaments.c, entrants.c
    query = (
        select(entrants, event.title)
        .join_from(entrants, tournaments)
        .where(
            own.player_id == player_id, LISTED, event.state != "cancelled", visible_to(player_id)
        )
        .where((own.status == "paused") | own.out_round.is_not(None))
        .where(own.free_since_ms > now_ms - MISSED_GAME_TOLD_MS)
        .order_by(own.free_since_ms.desc(), event.id)
    )
    last_games = [
        MissedGame(mark.game, row.tournament_id, row.title, out=row.out_round is not None)
        for row in await connection.execute(query.limit(MOST_ENTRIES))
        for mark in entrant_in(row).marks[-1:]
        if mark.game is not None and mark.outcome in ("absent", "loss")
    ]
    if not last_games:
        return []
    # A mark says only "loss" where the rival cleared the board before the absence counted.
    unmoved = select(results.c.game_id).where(
        results.c.player_id == player_id,
        results.c.game_id.in_([each.game for each in last_games]),
        results.c.left_clicks + results.c.right_clicks + results.c.chords == 0,
    )
    missed = set(await connection.scalars(unmoved))
    return [each for each in last_games if each.game in missed]
