"""The list of the server's players, for whoever runs it."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.periods import moment
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.lookup import HAS_ACCOUNT, is_found_by
from minearena.features.hosting.tables import admissions, invitations
from minearena.store.paging import Paging
from minearena.store.players import name_in
from minearena.store.tables import history, players, tokens

# Whoever can still come in: so no built-in bot, and no guest who was deleted or joined an account.
IS_MEMBER = HAS_ACCOUNT | exists().where(tokens.c.player_id == players.c.id)

_LAST_GAME = select(func.max(history.c.finished_ms)).where(history.c.player_id == players.c.id)


class ServerMember(Struct):
    player: PlayerName
    joined_at: datetime
    games_played: int
    last_played_at: datetime | None
    moderator: bool
    banned: bool
    # The label of the invitation that they came by, or its id if it has none.
    invitation: str | None


async def listed(
    connection: AsyncConnection, search: str, paging: Paging, now_ms: int
) -> tuple[int, list[ServerMember]]:
    """How many fit the search, and a page of them, the newest first."""
    wanted = IS_MEMBER & is_found_by(search) if search.strip() else IS_MEMBER
    total = (await connection.execute(select(func.count(players.c.id)).where(wanted))).scalar_one()
    order = (players.c.created_ms.desc(), players.c.id)
    page = select(players.c.id).where(wanted).order_by(*order)
    query = (
        select(
            players,
            _LAST_GAME.scalar_subquery().label("played_ms"),
            func.coalesce(func.nullif(invitations.c.label, ""), invitations.c.id).label("came_by"),
        )
        .select_from(players.outerjoin(admissions).outerjoin(invitations))
        .where(players.c.id.in_(page.offset(paging.offset).limit(paging.size).correlate(None)))
        .order_by(*order)
    )
    return total, [
        ServerMember(
            player=name_in(row),
            joined_at=moment(row.created_ms),
            games_played=row.games_played,
            last_played_at=None if row.played_ms is None else moment(row.played_ms),
            moderator=row.moderator,
            banned=row.banned_until_ms > now_ms,
            invitation=row.came_by,
        )
        for row in await connection.execute(query)
    ]
