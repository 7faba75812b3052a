"""Who may read or change a club. To an outsider, a private club is one that does not exist.

A route under `/api/v1/clubs/{id}` says whom it serves by taking a type from the end of this file.
"""

from typing import Annotated

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.accounts.identity import Player, ViewerId
from minearena.features.clubs.membership import Club, Role, find_club_and_role, no_such_club
from minearena.store.database import Database
from minearena.web.routing import From

_RANKS: tuple[Role | None, ...] = (None, "member", "admin", "owner")


def outranks(role: Role | None, other: Role | None) -> bool:
    return _RANKS.index(role) > _RANKS.index(other)


async def require_visible(connection: AsyncConnection, club_id: str, viewer_id: str | None) -> Club:
    return await require_role(connection, club_id, viewer_id, None)


async def require_role(
    connection: AsyncConnection, club_id: str, player_id: str | None, least: Role | None
) -> Club:
    """A write asks this after `hold_club`, since the player may have just been removed."""
    club, role = await find_club_and_role(connection, club_id, player_id)
    if club is None or not (club.public or role):
        raise no_such_club()
    if outranks(least, role):
        refusals = {
            "member": gettext("That is only for the club's members."),
            "admin": gettext("That is only for the club's owner and admins."),
            "owner": gettext("That is only for the club's owner."),
        }
        raise RefusalError("forbidden", refusals[str(least)])
    return club


async def _visible(id: str, viewer: ViewerId, database: Database) -> Club:
    async with database.read() as connection:
        return await require_visible(connection, id, viewer)


async def _members(id: str, player: Player, database: Database) -> Club:
    async with database.read() as connection:
        return await require_role(connection, id, player.id, "member")


async def _admins(id: str, player: Player, database: Database) -> Club:
    async with database.read() as connection:
        return await require_role(connection, id, player.id, "admin")


# For its members, and for anyone if it is public.
VisibleClub = Annotated[Club, From(_visible)]
MembersClub = Annotated[Club, From(_members)]
# For its owner and its admins.
AdminsClub = Annotated[Club, From(_admins)]
