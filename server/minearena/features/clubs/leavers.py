"""What becomes of a player's clubs when they are deleted, or log in to an account as a guest."""

from collections.abc import AsyncIterator

from sqlalchemy import delete, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.clubs.access import outranks
from minearena.features.clubs.membership import clubs_of
from minearena.features.clubs.roster import ClubRoster, has_room_for_a_club, was_removed
from minearena.features.clubs.tables import club_members, club_removals, clubs
from minearena.node.feature import Hooks
from minearena.store.database import upsert


async def forget_player(hooks: Hooks, connection: AsyncConnection, player_id: str) -> None:
    async for roster in _rosters_of(hooks, connection, player_id):
        role = await roster.role_of(player_id)
        await roster.drop(player_id)
        if role == "owner":
            await roster.find_new_owner()
    await connection.execute(delete(club_removals).filter_by(player_id=player_id))


async def move_guest(
    hooks: Hooks, connection: AsyncConnection, guest_id: str, account_id: str
) -> bool:
    """The account takes the guest's place, unless it was removed there or has too many clubs."""
    had_clubs = False
    async for roster in _rosters_of(hooks, connection, guest_id):
        had_clubs = True
        own_row = select(club_members).filter_by(club_id=roster.club_id, player_id=guest_id)
        guest = (await connection.execute(own_row)).one()
        await roster.drop(guest_id)
        if role := await roster.role_of(account_id):
            if outranks(guest.role, role):
                await roster.set_role(account_id, guest.role)
        elif await _may_join(connection, roster.club_id, account_id):
            await roster.add(account_id, guest.role, guest.joined_ms)
        elif guest.role == "owner":
            await roster.find_new_owner()
    await _move_removals(connection, guest_id, account_id)
    return had_clubs


async def _may_join(connection: AsyncConnection, club_id: str, player_id: str) -> bool:
    is_welcome = not await was_removed(connection, club_id, player_id)
    return is_welcome and await has_room_for_a_club(connection, player_id)


async def _move_removals(connection: AsyncConnection, guest_id: str, account_id: str) -> None:
    """Logging in is no way back into a club, but it costs the account no club that it is in."""
    removal = club_removals.c
    moved = select(removal.club_id, literal(account_id), removal.removed_ms).where(
        removal.player_id == guest_id, removal.club_id.not_in(clubs_of(account_id))
    )
    # The lock leaves out a club that is being deleted.
    moved = moved.join(clubs).with_for_update(read=True, key_share=True, of=clubs)
    copying = upsert(connection, club_removals).from_select(list(removal), moved)
    await connection.execute(copying.on_conflict_do_nothing())
    await connection.execute(delete(club_removals).where(removal.player_id == guest_id))


async def _rosters_of(
    hooks: Hooks, connection: AsyncConnection, player_id: str
) -> AsyncIterator[ClubRoster]:
    """All are locked at once and in order, so that two leavers cannot deadlock."""
    joined = select(clubs.c.id).where(clubs.c.id.in_(clubs_of(player_id))).order_by(clubs.c.id)
    for club_id in (await connection.scalars(joined.with_for_update(key_share=True))).all():
        yield ClubRoster(connection, club_id, hooks)
