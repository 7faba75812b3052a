"""Clubs, their links and their members."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from minearena.common.clock import Clock
from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.clubs import invites, overview
from minearena.features.clubs.access import AdminsClub, MembersClub, VisibleClub, require_role
from minearena.features.clubs.invites import ClubLink, InvitingClub
from minearena.features.clubs.membership import (
    Club,
    Role,
    clubs_joined_by,
    role_in,
    size_of,
)
from minearena.features.clubs.overview import ClubMembers, ClubView, RemovedPlayers
from minearena.features.clubs.roster import refuse_if_removed
from minearena.features.clubs.service import Clubs
from minearena.features.clubs.zones import DEFAULT_ZONE
from minearena.features.rooms.routes import qr_code_of
from minearena.names import MAX_NAME_LENGTH, name_key
from minearena.node.config import Config
from minearena.node.feature import Node
from minearena.store.database import Database
from minearena.web.query import PageQuery
from minearena.web.routing import Routes

MAX_LINK_DAYS = 365
_DAY_MS = 24 * 60 * 60_000


class NewClub(Struct):
    name: str
    zone: str = DEFAULT_ZONE
    public: bool = False


class MadeClub(Struct):
    club: Club
    invite: str


class ClubEdit(Struct, forbid_unknown_fields=True):
    name: str | None = None
    zone: str | None = None
    public: bool | None = None


class ClubDeletion(Struct):
    name: str = ""


class ClubList(Struct):
    clubs: list[ClubView]


class PastedInvite(Struct):
    invite: str


class JoinedClub(Struct):
    club: Club


class ClubInvitation(Struct):
    club: InvitingClub
    invite: str
    joined: bool


class LinkRequest(Struct, forbid_unknown_fields=True):
    days: Annotated[int, Meta(ge=1, le=MAX_LINK_DAYS)] | None = None


class RoleChoice(Struct):
    role: Role


routes = Routes()


@routes.add("GET /api/v1/clubs", "Your clubs")
async def list_clubs(viewer: ViewerId, database: Database) -> ClubList:
    """They are in the order in which you joined them."""
    if viewer is None:
        return ClubList([])
    async with database.snapshot() as connection:
        joined = await clubs_joined_by(connection, viewer)
        return ClubList([await overview.view_of(connection, club, viewer) for club in joined])


@routes.add("POST /api/v1/clubs", "Make a club")
async def create_club(owner: Player, body: NewClub, clubs: Clubs) -> MadeClub:
    """This needs an account. `zone` is a time zone such as `Europe/Berlin`. Anyone may read a
    `public` club, except for its chat and its link. The link is `/join/` followed by `invite`.
    """
    club, link = await clubs.create(owner, body.name, body.zone, public=body.public)
    return MadeClub(club, link.invite)


@routes.add("POST /api/v1/clubs/join", "Join a club")
async def join_club(player: Player, body: PastedInvite, clubs: Clubs) -> JoinedClub:
    """`invite` is the bare value, or the whole link. Joining twice changes nothing."""
    return JoinedClub(await clubs.join(player.id, body.invite))


@routes.add("GET /api/v1/club-invites/{invite}", "The club that a link invites to")
async def show_invitation(
    invite: str, viewer: ViewerId, database: Database, clock: Clock
) -> ClubInvitation:
    """`invite` is the value without stray signs. `joined` says that you are a member already."""
    async with database.snapshot() as connection:
        found = await invites.require_invite(connection, invite)
        club = found.club
        joined = await role_in(connection, club.id, viewer) is not None
        if not joined and (refusal := found.refusal(clock.now())):
            raise refusal
        if viewer is not None:
            await refuse_if_removed(connection, club.id, viewer)
        size = await size_of(connection, club.id)
    return ClubInvitation(InvitingClub(club.id, club.name, size), found.value, joined)


@routes.add("GET /api/v1/clubs/{id}", "A club")
async def show_club(club: VisibleClub, viewer: ViewerId, database: Database) -> ClubView:
    """`role` is your own. To anyone but its members, a private club does not exist."""
    async with database.read() as connection:
        return await overview.view_of(connection, club, viewer)


@routes.add("PATCH /api/v1/clubs/{id}", "As an admin, change a club")
async def edit_club(admin: Player, club: AdminsClub, body: ClubEdit, clubs: Clubs) -> Club:
    """Whatever you leave out stays as it is."""
    return await clubs.edit(club.id, admin.id, body.name, body.zone, body.public)


@routes.add("DELETE /api/v1/clubs/{id}", "As the owner, delete a club")
async def delete_club(owner: Player, club: MembersClub, body: ClubDeletion, clubs: Clubs) -> None:
    """Confirm it with the club's `name`. Its league, events and chat are deleted with it."""
    async with clubs.changing(club.id, owner.id, "owner") as roster:
        if name_key(body.name[: 8 * MAX_NAME_LENGTH]) != name_key(club.name):
            message = gettext("To delete the club, give its name: {name}", name=club.name)
            raise RefusalError("not_confirmed", message)
        await roster.delete_club()


@routes.add("GET /api/v1/clubs/{id}/invite", "A club's link")
async def show_link(member: Player, id: str, database: Database) -> ClubLink:
    """It is for members only."""
    async with database.snapshot() as connection:
        await require_role(connection, id, member.id, "member")
        return await invites.link_of(connection, id)


@routes.add("GET /api/v1/clubs/{id}/qr", "A club's link as a QR code", gives=["image/svg+xml"])
async def show_qr_code(
    request: Request, member: Player, id: str, database: Database, config: Config
) -> Response:
    link = await show_link(member, id, database)
    return qr_code_of(request, config, f"/join/{link.invite}")


@routes.add("POST /api/v1/clubs/{id}/invite", "As an admin, replace a club's link")
async def replace_link(
    admin: Player, club: AdminsClub, body: LinkRequest, clubs: Clubs, clock: Clock
) -> ClubLink:
    """The old link stops working. The new one expires after `days`, or else never."""
    now_ms = clock.now()
    expires_ms = None if body.days is None else now_ms + body.days * _DAY_MS
    async with clubs.changing(club.id, admin.id, "admin") as roster:
        return await invites.new_link(roster.connection, club.id, now_ms, expires_ms)


@routes.add("POST /api/v1/clubs/{id}/leave", "Leave a club")
async def leave_club(member: Player, club: MembersClub, clubs: Clubs) -> None:
    """The owner must first hand the club over."""
    async with clubs.changing(club.id, member.id, "member") as roster:
        await roster.leave(member.id)


@routes.add("GET /api/v1/clubs/{id}/members", "A club's members")
async def list_members(
    club: VisibleClub, query: PageQuery, viewer: ViewerId, node: Node
) -> ClubMembers:
    """The owner and the admins come first. Only members are told who is `online`."""
    return await overview.members_page(node, club, viewer, query.paging)


@routes.add("PUT /api/v1/clubs/{id}/members/{player}", "As the owner, give a member a role")
async def set_role(
    owner: Player, club: MembersClub, player: str, body: RoleChoice, clubs: Clubs
) -> None:
    """The role `owner` hands the club over to a member with an account, and makes you an admin."""
    async with clubs.changing(club.id, owner.id, "owner") as roster:
        await roster.appoint(owner.id, player, body.role)


@routes.add("DELETE /api/v1/clubs/{id}/members/{player}", "As an admin, remove a member")
async def remove_member(
    admin: Player, club: AdminsClub, player: str, clubs: Clubs, clock: Clock
) -> None:
    """No link lets them in again until an admin allows it. Only the owner can remove an admin."""
    async with clubs.changing(club.id, admin.id, "admin", player) as roster:
        await roster.remove(admin.id, player, clock.now())


@routes.add("GET /api/v1/clubs/{id}/removed", "As an admin, list the removed players")
async def list_removed(club: AdminsClub, query: PageQuery, database: Database) -> RemovedPlayers:
    async with database.snapshot() as connection:
        return await overview.removed_page(connection, club.id, query.paging)


@routes.add("DELETE /api/v1/clubs/{id}/removed/{player}", "As an admin, let a player join again")
async def allow_back(admin: Player, club: AdminsClub, player: str, clubs: Clubs) -> None:
    async with clubs.changing(club.id, admin.id, "admin") as roster:
        await roster.allow_back(player)
