"""One-time links from the operator, for a player who has lost both password and codes."""

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.link_tokens import new_link_token, token_in
from minearena.common.text import gettext, verbatim
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.lookup import require_meant
from minearena.features.accounts.tables import accounts, recovery_links
from minearena.store.players import hash_token, lock_players, name_in, names_of
from minearena.store.tables import players
from minearena.store.upserts import overwrite

LIFETIME_HOURS = 24


async def make_link(connection: AsyncConnection, who: str, now_ms: int) -> tuple[PlayerName, str]:
    """The account and its link's path. An earlier link ends, and nothing else changes yet."""
    player_id = await require_meant(connection, who)
    await lock_players(connection, players.c.id == player_id)
    player = (await names_of(connection, [player_id]))[player_id]
    if not await connection.scalar(select(exists().where(accounts.c.player_id == player_id))):
        message = f"{player.name} has never registered, and so has no password to recover."
        raise RefusalError("forbidden", verbatim(message))
    token = new_link_token()
    expires_ms = now_ms + LIFETIME_HOURS * 60 * 60_000
    row = {"player_id": player_id, "hash": hash_token(token), "expires_ms": expires_ms}
    await overwrite(connection, recovery_links, [row])
    return player, f"/recover#link={token}"


async def owner_of(connection: AsyncConnection, link: str, now_ms: int) -> PlayerName:
    query = select(players, recovery_links.c.expires_ms).join(recovery_links)
    is_meant = recovery_links.c.hash == hash_token(token_in(link, "link") or "")
    row = (await connection.execute(query.where(is_meant))).first()
    if row is None:
        message = gettext(
            "This recovery link has been used or replaced, or a part of it is missing. "
            "Ask whoever runs this server for a new one."
        )
        raise RefusalError("no_such_link", message)
    if row.expires_ms <= now_ms:
        message = gettext(
            "This recovery link has expired. Ask whoever runs this server for a new one."
        )
        raise RefusalError("link_expired", message)
    return name_in(row)


async def end_link(connection: AsyncConnection, player_id: str) -> None:
    await connection.execute(delete(recovery_links).filter_by(player_id=player_id))
