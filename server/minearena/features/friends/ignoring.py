"""Whose chat does not reach whom. A mute works one way, and a block both ways."""

from collections.abc import Collection

from sqlalchemy import CompoundSelect, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.friends.tables import ignores


def unheard_by(player_id: str) -> CompoundSelect[str]:
    ignored = select(ignores.c.other_id).where(ignores.c.player_id == player_id)
    blockers = select(ignores.c.player_id).where(ignores.c.other_id == player_id, ignores.c.blocked)
    return ignored.union_all(blockers)


async def deaf_to(connection: AsyncConnection, speakers: Collection[str]) -> dict[str, set[str]]:
    """For each speaker, the players who do not hear them."""
    deaf: dict[str, set[str]] = {speaker: set() for speaker in speakers}
    query = select(ignores).where(
        ignores.c.other_id.in_(speakers) | (ignores.c.player_id.in_(speakers) & ignores.c.blocked)
    )
    for player_id, other_id, blocked in await connection.execute(query):
        if other_id in deaf:
            deaf[other_id].add(player_id)
        if blocked and player_id in deaf:
            deaf[player_id].add(other_id)
    return deaf


async def blocked_with(
    connection: AsyncConnection, player_ids: Collection[str]
) -> dict[str, set[str]]:
    """For each of these players, those whom a block parts from them, either way."""
    parted: dict[str, set[str]] = {player_id: set() for player_id in player_ids}
    query = select(ignores.c.player_id, ignores.c.other_id).where(
        ignores.c.blocked, ignores.c.player_id.in_(player_ids) | ignores.c.other_id.in_(player_ids)
    )
    for one, other in await connection.execute(query):
        if one in parted:
            parted[one].add(other)
        if other in parted:
            parted[other].add(one)
    return parted


def blocks_among(player_ids: Select[str]) -> Select[str, str]:
    """Pairs of a blocker and the one whom they block."""
    return select(ignores.c.player_id, ignores.c.other_id).where(
        ignores.c.blocked, ignores.c.player_id.in_(player_ids), ignores.c.other_id.in_(player_ids)
    )
