"""A player's tokens: logins, which can do everything, and API tokens, which play and read."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import Select, bindparam, delete, exists, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id, new_id
from minearena.common.periods import moment
from minearena.common.text import counted, gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.tables import api_tokens
from minearena.names import clean_name
from minearena.store.players import hash_token, issue_token, lock_players, player_with_token
from minearena.store.tables import players, tokens

MAX_API_TOKENS = 20
MAX_LOGINS = 100

IS_LOGIN = ~exists().where(api_tokens.c.hash == tokens.c.hash)
_IS_API_TOKEN = select(exists().where(api_tokens.c.hash == bindparam("hash")))


class Login(Struct):
    player: PlayerName
    token: str


class ApiToken(Struct):
    id: str
    label: str
    created_at: datetime


class NewApiToken(ApiToken):
    token: str


async def choose_token(connection: AsyncConnection, offered: list[str]) -> str:
    """Of several, the newest that is ours. The one that it gives may still be stale, or empty."""
    if len(offered) <= 1:
        return "".join(offered)
    by_hash = {hash_token(each): each for each in offered}
    known = select(tokens.c.hash).where(tokens.c.hash.in_(by_hash))
    newest = await connection.scalar(known.order_by(tokens.c.created_ms.desc()).limit(1))
    return by_hash[newest] if newest else ""


async def is_login(connection: AsyncConnection, token: str) -> bool:
    return not await connection.scalar(_IS_API_TOKEN, {"hash": hash_token(token)})


async def hold(connection: AsyncConnection, login: Login) -> PlayerName:
    """Locks the player, and makes sure that nothing ended this login while its request waited."""
    await lock_players(connection, players.c.id == login.player.id)
    player = await player_with_token(connection, login.token)
    if player is None:
        raise RefusalError("unauthenticated", gettext("You have been logged out. Log in again."))
    return player


async def add_login(connection: AsyncConnection, player: PlayerName, now_ms: int) -> Login:
    """A device that loses its cookie never logs out, so at the limit the oldest login ends."""
    oldest = logins_of(player.id).with_only_columns(tokens.c.hash).offset(MAX_LOGINS - 1)
    await connection.execute(delete(tokens).where(tokens.c.hash.in_(oldest.correlate(None))))
    return Login(player, await issue_token(connection, player.id, now_ms))


async def end_other_logins(connection: AsyncConnection, login: Login) -> None:
    is_other = tokens.c.hash != hash_token(login.token)
    await connection.execute(
        delete(tokens).where(tokens.c.player_id == login.player.id, is_other, IS_LOGIN)
    )


async def revoke_all(connection: AsyncConnection, player_id: str) -> None:
    await connection.execute(delete(tokens).where(tokens.c.player_id == player_id))


async def api_tokens_of(connection: AsyncConnection, player_id: str) -> list[ApiToken]:
    rows = await connection.execute(
        select(api_tokens.c.id, api_tokens.c.label, tokens.c.created_ms)
        .join(tokens, tokens.c.hash == api_tokens.c.hash)
        .where(api_tokens.c.player_id == player_id)
        .order_by(tokens.c.created_ms, api_tokens.c.id)
    )
    return [ApiToken(row.id, row.label, moment(row.created_ms)) for row in rows]


async def make_api_token(
    connection: AsyncConnection, login: Login, label: str, now_ms: int
) -> NewApiToken:
    label = clean_name(label, is_label=True)
    player = await hold(connection, login)
    if len(await api_tokens_of(connection, player.id)) >= MAX_API_TOKENS:
        message = counted(
            "A player may have {count} API tokens. Revoke one first.", count=MAX_API_TOKENS
        )
        raise RefusalError("too_many_tokens", message)
    token = await issue_token(connection, player.id, now_ms)
    made = NewApiToken(new_id(), label, moment(now_ms), token)
    row = {"player_id": player.id, "id": made.id, "hash": hash_token(token), "label": label}
    await connection.execute(insert(api_tokens), row)
    return made


async def revoke_api_token(connection: AsyncConnection, player_id: str, token_id: str) -> None:
    token_hash = select(api_tokens.c.hash).filter_by(player_id=player_id, id=token_id)
    revoking = delete(tokens).where(tokens.c.hash.in_(token_hash))
    if not is_id(token_id) or (await connection.execute(revoking)).rowcount == 0:
        raise RefusalError("no_such_token", gettext("You have no API token with that id."))


def logins_of(player_id: str) -> Select[Any]:
    logins = select(tokens).where(tokens.c.player_id == player_id, IS_LOGIN)
    return logins.order_by(tokens.c.created_ms.desc())
