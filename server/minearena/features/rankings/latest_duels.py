"""The rated duels that ended last."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.rankings.tables import rated_duels


async def latest_duels(connection: AsyncConnection, most: int) -> set[str]:
    """The ids of their games."""
    sides = select(rated_duels.c.game_id).order_by(rated_duels.c.id.desc()).limit(2 * most)
    return set(await connection.scalars(sides))
