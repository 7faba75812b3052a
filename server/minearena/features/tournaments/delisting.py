"""Keeps bots and banned players out of the standings, and puts them back when a ban ends."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.tournaments import casting, places, records
from minearena.features.tournaments.tables import entrants, tournaments
from minearena.store.tables import players

# In one transaction, so that a ban of someone who enters every arena holds nobody up.
AT_ONCE = 20


async def set_listed(connection: AsyncConnection, player_id: str, listed: bool) -> None:
    """The latest tournaments' trophies move at once. A scheduler sees to the others."""
    entered = tournaments.c.id.in_(select(entrants.c.tournament_id).filter_by(player_id=player_id))
    held = await records.lock_tournaments(connection, entered | records.cast_by(player_id))
    theirs = update(entrants).filter_by(player_id=player_id)
    await connection.execute(theirs.values(unlisted=not listed))
    if not listed:
        await connection.execute(theirs.values(trophy=None))
        for tournament in [each for each in held if each.state != "finished"]:
            if await casting.has_cast(connection, tournament.id, player_id):
                await casting.dismiss(connection, tournament, player_id)
    locked = tournaments.c.id.in_([tournament.id for tournament in held])
    await connection.execute(update(tournaments).where(locked).values(stale=True))
    for tournament in sorted(held, key=lambda each: each.starts_ms)[-AT_ONCE:]:
        await places.award_trophies(connection, tournament)


async def refresh_stale(connection: AsyncConnection) -> list[str]:
    """Awards the trophies of some stale tournaments again, and gives their ids."""
    query = select(tournaments).where(tournaments.c.stale).limit(AT_ONCE)
    rows = await connection.execute(query.with_for_update(key_share=True, skip_locked=True))
    stale = [records.tournament_in(row) for row in rows]
    for tournament in stale:
        await places.award_trophies(connection, tournament)
    ids = [tournament.id for tournament in stale]
    await connection.execute(
        update(tournaments).where(tournaments.c.id.in_(ids)).values(stale=False)
    )
    return ids


async def follow_players(connection: AsyncConnection, tournament_id: str, now_ms: int) -> int:
    """For a ban that crossed an entry, or has only just run out. Gives how many it changed."""
    barred = players.c.bot | (players.c.banned_until_ms > now_ms)
    unlisted = select(barred).where(players.c.id == entrants.c.player_id).scalar_subquery()
    statement = update(entrants).filter_by(tournament_id=tournament_id)
    changed = statement.where(entrants.c.unlisted != unlisted).values(unlisted=unlisted)
    return (await connection.execute(changed)).rowcount
