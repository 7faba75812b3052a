"""Finds the room of one player's attempt at a set board."""

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.rooms.roster import Roster
from minearena.store.rooms import find_room


async def attempt_roster(
    connection: AsyncConnection, code: str | None, fixture: str, player_id: str
) -> Roster | None:
    """None once the room has expired, even if its code has gone to another."""
    stored = await find_room(connection, code) if code else None
    if stored is None:
        return None
    roster = Roster.from_json(stored.roster)
    is_ours = roster.settings.fixture == fixture and player_id in roster.seats
    return roster if is_ours else None
