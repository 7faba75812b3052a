"""What a player is shown of their own account. It holds no secret, and no hash of one."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.periods import moment
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts import recovery, tokens
from minearena.features.accounts.devices import Device, Devices
from minearena.features.accounts.tables import accounts
from minearena.features.accounts.tokens import ApiToken, Login
from minearena.store.players import name_in
from minearena.store.tables import players


class Overview(Struct):
    player: PlayerName
    created_at: datetime
    registered_at: datetime | None
    bot_since: datetime | None
    moderator: bool
    games_played: int
    wins: int
    recovery_codes_left: int
    devices: list[Device]
    api_tokens: list[ApiToken]


async def overview_of(connection: AsyncConnection, caller: Login, devices: Devices) -> Overview:
    player_id = caller.player.id
    query = select(players, accounts.c.registered_ms, accounts.c.bot_since_ms).outerjoin(accounts)
    row = (await connection.execute(query.where(players.c.id == player_id))).one()
    return Overview(
        player=name_in(row),
        created_at=moment(row.created_ms),
        registered_at=None if row.registered_ms is None else moment(row.registered_ms),
        bot_since=None if row.bot_since_ms is None else moment(row.bot_since_ms),
        moderator=row.moderator,
        games_played=row.games_played,
        wins=row.wins,
        recovery_codes_left=await recovery.codes_left(connection, player_id),
        devices=await devices.list_for(connection, caller),
        api_tokens=await tokens.api_tokens_of(connection, player_id),
    )
