"""A club as its pages show it: its heading, its members, and who of them is online."""

from collections.abc import Collection
from datetime import datetime

from msgspec import Struct
from sqlalchemy import bindparam, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.periods import moment
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs.membership import (
    Club,
    Role,
    club_topic,
)
from minearena.features.clubs.roster import BY_ROLE
from minearena.features.clubs.tables import club_members, club_removals
from minearena.features.friends.activity import hidden_among
from minearena.node.feature import Node
from minearena.store.paging import Paging
from minearena.store.players import name_in
from minearena.store.tables import players

_NAME = (players.c.id, players.c.name, players.c.guest, players.c.bot)
_OWN_ROLE = case((club_members.c.player_id == bindparam("player"), club_members.c.role))
_SIZE_AND_ROLE = select(func.count(), func.max(_OWN_ROLE)).where(
    club_members.c.club_id == bindparam("club")
)


class ClubView(Club, frozen=True):
    members: int
    # The viewer's own.
    role: Role | None
    topic: str


class ClubMember(Struct):
    player: PlayerName
    role: Role
    joined_at: datetime
    online: bool


class ClubMembers(Struct):
    club: ClubView
    members: list[ClubMember]
    page: int
    page_size: int
    total: int


class RemovedPlayers(Struct):
    players: list[PlayerName]
    page: int
    page_size: int
    total: int


async def view_of(connection: AsyncConnection, club: Club, viewer_id: str | None) -> ClubView:
    found = await connection.execute(_SIZE_AND_ROLE, {"club": club.id, "player": viewer_id})
    size, role = found.one()
    return ClubView(club.id, club.name, club.zone, club.public, size, role, club_topic(club.id))


async def online_among(node: Node, player_ids: Collection[str]) -> set[str]:
    """Those who are online and do not hide it. Hold no connection meanwhile."""
    found = await node.presence.whereabouts(list(player_ids))
    online = {player_id for player_id, whereabouts in found.items() if whereabouts.online}
    if not online:
        return online
    async with node.database.read() as connection:
        return online - await hidden_among(connection, online)


async def members_page(
    node: Node, club: Club, viewer_id: str | None, paging: Paging
) -> ClubMembers:
    member = club_members.c
    query = select(*_NAME, member.role, member.joined_ms).join(club_members)
    query = query.where(member.club_id == club.id)
    query = query.order_by(BY_ROLE, func.lower(players.c.name), players.c.id)
    async with node.database.snapshot() as connection:
        view = await view_of(connection, club, viewer_id)
        rows = (await connection.execute(query.offset(paging.offset).limit(paging.size))).all()
    # Those who only read a public club are not told when its members are at their screens.
    online = await online_among(node, [row.id for row in rows]) if view.role else set()
    members = [
        ClubMember(name_in(row), row.role, moment(row.joined_ms), row.id in online) for row in rows
    ]
    return ClubMembers(view, members, paging.page, paging.size, view.members)


async def removed_page(connection: AsyncConnection, club_id: str, paging: Paging) -> RemovedPlayers:
    its_own = club_removals.c.club_id == club_id
    latest = select(*_NAME).join(club_removals).where(its_own)
    latest = latest.order_by(club_removals.c.removed_ms.desc(), players.c.id)
    rows = await connection.execute(latest.offset(paging.offset).limit(paging.size))
    total = await connection.scalar(select(func.count()).where(its_own))
    return RemovedPlayers([name_in(row) for row in rows], paging.page, paging.size, total or 0)
