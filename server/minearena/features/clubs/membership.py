"""What other features may ask about clubs and who is in them."""

from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import gettext
from minearena.features.clubs.tables import club_members, clubs

Role = Literal["owner", "admin", "member"]

TOPIC_PREFIX = "club:"

CLUBS = select(clubs.c.id, clubs.c.name, clubs.c.zone, clubs.c.public)
# Built once: every request about a club asks them.
_CLUB = CLUBS.where(clubs.c.id == bindparam("club"))
_ROLE = select(club_members.c.role).where(
    club_members.c.club_id == bindparam("club"), club_members.c.player_id == bindparam("player")
)
_CLUB_AND_ROLE = _CLUB.add_columns(_ROLE.scalar_subquery())
_SIZE = select(func.count()).where(club_members.c.club_id == bindparam("club"))


class Club(Struct, frozen=True):
    id: str
    name: str
    # The IANA name of its time zone.
    zone: str
    # Whether anyone may read it. Its chat and its link are always for members.
    public: bool


def club_topic(club_id: str) -> str:
    """Only those who may see the club can follow it."""
    return f"{TOPIC_PREFIX}{club_id}"


def no_such_club() -> RefusalError:
    message = gettext("There is no such club, or it is private and you are not a member.")
    return RefusalError("no_such_club", message)


async def find_club(connection: AsyncConnection, club_id: str) -> Club | None:
    if not is_id(club_id):
        return None
    row = (await connection.execute(_CLUB, {"club": club_id})).first()
    return Club(*row) if row else None


async def find_club_and_role(
    connection: AsyncConnection, club_id: str, player_id: str | None
) -> tuple[Club | None, Role | None]:
    if not is_id(club_id):
        return None, None
    row = (await connection.execute(_CLUB_AND_ROLE, {"club": club_id, "player": player_id})).first()
    return (Club(*row[:-1]), row[-1]) if row else (None, None)


async def hold_club(connection: AsyncConnection, club_id: str) -> Club:
    """Until the commit nobody joins, leaves or deletes it. Lock any players first."""
    held = _CLUB.with_for_update(key_share=True)
    row = (await connection.execute(held, {"club": club_id})).first() if is_id(club_id) else None
    if row is None:
        raise no_such_club()
    return Club(*row)


def members_of(club_id: str | ColumnElement[Any]) -> Select[str]:
    return select(club_members.c.player_id).where(club_members.c.club_id == club_id)


def clubs_of(player_id: str | ColumnElement[Any]) -> Select[str]:
    return select(club_members.c.club_id).where(club_members.c.player_id == player_id)


async def role_in(connection: AsyncConnection, club_id: str, player_id: str | None) -> Role | None:
    if player_id is None:
        return None
    role: Role | None = await connection.scalar(_ROLE, {"club": club_id, "player": player_id})
    return role


async def size_of(connection: AsyncConnection, club_id: str) -> int:
    return await connection.scalar(_SIZE, {"club": club_id}) or 0


async def clubs_joined_by(connection: AsyncConnection, player_id: str) -> list[Club]:
    """In the order in which the player joined them."""
    joined = CLUBS.join(club_members).where(club_members.c.player_id == player_id)
    rows = await connection.execute(joined.order_by(club_members.c.joined_ms, clubs.c.id))
    return [Club(*row) for row in rows]
