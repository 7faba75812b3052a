"""The steps that change who is in a club, and in which role."""

from sqlalchemy import ColumnElement, Table, case, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import counted, gettext
from minearena.features.clubs.access import outranks
from minearena.features.clubs.membership import Role, role_in, size_of
from minearena.features.clubs.tables import club_invites, club_members, club_removals, clubs
from minearena.node.feature import Hooks
from minearena.store.players import names_of
from minearena.store.tables import players

MAX_MEMBERS = 1000
MAX_CLUBS = 20

# The owner, then the admins, then everyone else.
BY_ROLE = case({"owner": 0, "admin": 1}, value=club_members.c.role, else_=2)


class ClubRoster:
    """Of a club whose row is locked. A player who joins or is removed was locked before it."""

    def __init__(self, connection: AsyncConnection, club_id: str, hooks: Hooks) -> None:
        self.connection = connection
        self.club_id = club_id
        self._hooks = hooks
        # The ids of the players who are out, or the club's own if it has closed to anyone else.
        self.rights_lost: set[str] = set()

    async def role_of(self, player_id: str) -> Role | None:
        return await role_in(self.connection, self.club_id, player_id)

    async def admit(self, player_id: str, now_ms: int, role: Role = "member") -> None:
        await refuse_if_removed(self.connection, self.club_id, player_id)
        if await size_of(self.connection, self.club_id) >= MAX_MEMBERS:
            message = counted("This club is full: it has {count} members.", count=MAX_MEMBERS)
            raise RefusalError("club_full", message)
        if not await has_room_for_a_club(self.connection, player_id):
            message = counted("A player may be in {count} clubs. Leave one first.", count=MAX_CLUBS)
            raise RefusalError("too_many_clubs", message)
        await self.add(player_id, role, now_ms)

    async def add(self, player_id: str, role: Role, joined_ms: int) -> None:
        row = {"club_id": self.club_id, "player_id": player_id, "role": role}
        await self.connection.execute(insert(club_members), row | {"joined_ms": joined_ms})
        for hook in self._hooks.on_membership:
            await hook(self.connection, self.club_id, player_id, True)

    async def drop(self, player_id: str) -> None:
        await self.connection.execute(delete(club_members).where(self._row(player_id)))
        self.rights_lost.add(player_id)
        for hook in self._hooks.on_membership:
            await hook(self.connection, self.club_id, player_id, False)

    async def leave(self, player_id: str) -> None:
        if await self.role_of(player_id) == "owner":
            message = gettext("The owner cannot leave. Hand the club over first, or delete it.")
            raise RefusalError("owner_must_stay", message)
        await self.drop(player_id)

    async def remove(self, admin_id: str, player_id: str, now_ms: int) -> None:
        if not outranks(await self.role_of(admin_id), await self._require_member(player_id)):
            message = gettext(
                "Only the owner can remove an admin, and nobody can remove the owner."
            )
            raise RefusalError("forbidden", message)
        await self.drop(player_id)
        row = {"club_id": self.club_id, "player_id": player_id, "removed_ms": now_ms}
        await self.connection.execute(insert(club_removals), row)

    async def allow_back(self, player_id: str) -> None:
        """They are not made a member: that stays their own choice."""
        if is_id(player_id):
            removal = self._row(player_id, club_removals)
            await self.connection.execute(delete(club_removals).where(removal))

    async def appoint(self, owner_id: str, player_id: str, role: Role) -> None:
        """An owner who hands the club over becomes an admin."""
        if await self._require_member(player_id) == role:
            return
        if player_id == owner_id:
            message = gettext("A club needs an owner. Hand it over to another member.")
            raise RefusalError("owner_must_stay", message)
        if role == "owner":
            if (await names_of(self.connection, [player_id]))[player_id].guest:
                message = gettext("A club can be handed over only to a member with an account.")
                raise RefusalError("account_needed", message)
            await self.set_role(owner_id, "admin")
        await self.set_role(player_id, role)

    async def set_role(self, player_id: str, role: Role) -> None:
        change = update(club_members).where(self._row(player_id)).values(role=role)
        await self.connection.execute(change)

    async def find_new_owner(self) -> None:
        """Accounts come before guests, then admins, then the earliest. An empty club ends."""
        member = club_members.c
        heirs = select(member.player_id).join(players).where(member.club_id == self.club_id)
        order = (players.c.guest, BY_ROLE, member.joined_ms, member.player_id)
        heir = await self.connection.scalar(heirs.order_by(*order).limit(1))
        if heir is None:
            await self.delete_club()
        else:
            await self.set_role(heir, "owner")

    async def delete_club(self) -> None:
        its_row = clubs.c.id == self.club_id
        # Unlike `hold_club`, this also keeps out new rows that would refer to the club.
        await self.connection.execute(select(clubs.c.id).where(its_row).with_for_update())
        for hook in self._hooks.on_club_delete:
            await hook(self.connection, self.club_id)
        for table in (club_members, club_removals, club_invites):
            await self.connection.execute(delete(table).where(table.c.club_id == self.club_id))
        await self.connection.execute(delete(clubs).where(its_row))
        self.rights_lost.add(self.club_id)

    async def _require_member(self, player_id: str) -> Role:
        role = await self.role_of(player_id) if is_id(player_id) else None
        if role is None:
            raise RefusalError("no_such_member", gettext("That player is not in this club."))
        return role

    def _row(self, player_id: str, table: Table = club_members) -> ColumnElement[bool]:
        return (table.c.club_id == self.club_id) & (table.c.player_id == player_id)


async def was_removed(connection: AsyncConnection, club_id: str, player_id: str) -> bool:
    removal = club_removals.c
    query = select(exists().where(removal.club_id == club_id, removal.player_id == player_id))
    return bool(await connection.scalar(query))


async def refuse_if_removed(connection: AsyncConnection, club_id: str, player_id: str) -> None:
    if await was_removed(connection, club_id, player_id):
        message = gettext("You were removed from this club. Only its admins can let you back in.")
        raise RefusalError("removed_from_club", message)


async def has_room_for_a_club(connection: AsyncConnection, player_id: str) -> bool:
    joined = select(func.count()).where(club_members.c.player_id == player_id)
    return (await connection.scalar(joined) or 0) < MAX_CLUBS
