"""Who is a moderator. Only the operator changes that."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.lookup import require_meant
from minearena.features.moderation import log
from minearena.features.moderation.log import Act
from minearena.features.moderation.subjects import require_player
from minearena.store.tables import players


async def is_moderator(connection: AsyncConnection, player_id: str) -> bool:
    return bool(await connection.scalar(select(players.c.moderator).filter_by(id=player_id)))


async def moderators(connection: AsyncConnection) -> list[PlayerName]:
    query = select(players.c.id, players.c.name, players.c.guest).filter_by(moderator=True)
    return [PlayerName(*row) for row in await connection.execute(query.order_by(players.c.name))]


async def set_moderator(
    connection: AsyncConnection, who: str, now_ms: int, *, moderator: bool
) -> PlayerName:
    """Asking for what already holds changes nothing."""
    player_id = await require_meant(connection, who)
    player = await require_player(connection, player_id, lock=True)
    if moderator and player.guest:
        raise RefusalError(
            "forbidden", verbatim(f"{player.name} is a guest, and must register first.")
        )
    if moderator and max(player.banned_until_ms, player.muted_until_ms) > now_ms:
        raise RefusalError(
            "forbidden", verbatim(f"{player.name} is muted or banned. Lift that first.")
        )
    if player.moderator != moderator:
        row = update(players).filter_by(id=player_id)
        await connection.execute(row.values(moderator=moderator))
        action: log.Action = "appoint" if moderator else "remove"
        await log.write(connection, Act(None, now_ms), action, player_id=player_id)
    return PlayerName(player.id, player.name, player.guest)
