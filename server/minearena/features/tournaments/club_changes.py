"""What becomes of a club's tournaments when a member is out, or the club is deleted."""

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.tournaments import casting, entries, records
from minearena.features.tournaments.model import LIVE
from minearena.features.tournaments.tables import entrants, schedules, tournaments


async def withdraw(connection: AsyncConnection, club_id: str, player_id: str) -> None:
    """To leave the club is to leave its tournaments. Those that the player organised go on."""
    own = tournaments.c
    entered = own.id.in_(select(entrants.c.tournament_id).filter_by(player_id=player_id))
    live = (own.club_id == club_id) & own.state.in_(LIVE)
    concerned = live & (entered | records.cast_by(player_id))
    for tournament in await records.lock_tournaments(connection, concerned):
        await entries.leave(connection, tournament, player_id)
        if await casting.has_cast(connection, tournament.id, player_id):
            await casting.dismiss(connection, tournament, player_id)
        await connection.execute(update(tournaments).filter_by(id=tournament.id).values(stale=True))


async def forget_club(connection: AsyncConnection, club_id: str) -> None:
    """Games under way are played out."""
    own = tournaments.c.club_id == club_id
    await records.lock_tournaments(connection, own)
    await records.delete_tournaments(connection, own)
    await connection.execute(delete(schedules).filter_by(club_id=club_id))
