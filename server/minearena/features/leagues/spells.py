"""Each player's spells in clubs. They say who plays in a month, and whose results have changed.

A change writes only that player's own rows. So results in one club never wait for each other, and
any node can tell by one sum whether what it has worked out is still true.
"""

from collections.abc import Collection
from datetime import date

from msgspec import Struct
from sqlalchemy import BigInteger, ColumnElement, bindparam, case, delete, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.leagues.months import month_at
from minearena.features.leagues.tables import league_spells
from minearena.store.database import upsert
from minearena.store.former_guests import accounts_of
from minearena.store.tables import players

_SPELL = league_spells.c


class Spell(Struct, frozen=True):
    player: PlayerName
    first_month: date
    left_month: date | None
    changed_ms: int
    amendments: int

    def covers(self, month: date) -> bool:
        return self.first_month <= month and (self.left_month is None or month < self.left_month)


def _locked(which: ColumnElement[bool]) -> ColumnElement[bool]:
    """In one order, so that a club's deletion and a batch of results cannot deadlock."""
    key = league_spells.primary_key
    return tuple_(*key).in_(select(*key).where(which).order_by(*key).with_for_update())


_NOW_MS = bindparam("now_ms", type_=BigInteger)
_LATER = case((_SPELL.changed_ms < _NOW_MS, _NOW_MS), else_=_SPELL.changed_ms + 1)
_NOTE_CHANGE = (
    update(league_spells)
    .where(_locked(_SPELL.player_id.in_(bindparam("players", expanding=True))))
    .values(changed_ms=_LATER, amendments=_SPELL.amendments + bindparam("amends"))
    .returning(_SPELL.club_id, _SPELL.left_month)
)
_CHANGED_SINCE = (
    select(players.c.id, players.c.name, players.c.guest, players.c.bot)
    .add_columns(_SPELL.first_month, _SPELL.left_month, _SPELL.changed_ms, _SPELL.amendments)
    .join_from(league_spells, players)
    .where(_SPELL.club_id == bindparam("club"), _SPELL.changed_ms > bindparam("since_ms"))
)


async def begin(connection: AsyncConnection, club_id: str, player_id: str, now_ms: int) -> None:
    statement = upsert(connection, league_spells).values(
        club_id=club_id,
        player_id=player_id,
        first_month=month_at(now_ms),
        changed_ms=now_ms,
        amendments=0,
    )
    await connection.execute(statement.on_conflict_do_nothing())


async def end(connection: AsyncConnection, club_id: str, player_id: str, now_ms: int) -> None:
    month = month_at(now_ms)
    its = {"club_id": club_id, "player_id": player_id, "left_month": None}
    await connection.execute(
        delete(league_spells).filter_by(**its).where(_SPELL.first_month >= month)
    )
    leave = update(league_spells).filter_by(**its).values(left_month=month, changed_ms=_LATER)
    await connection.execute(leave, {"now_ms": now_ms})


async def note_change(
    connection: AsyncConnection, player_ids: Collection[str], now_ms: int, *, amends: bool
) -> set[str]:
    """`amends` says that it bears on an earlier month. Gives the clubs whose pages it changes."""
    # A former guest's results count for their account.
    accounts = (await accounts_of(connection, player_ids)).values()
    wanted = {"players": [*player_ids, *accounts], "now_ms": now_ms, "amends": int(amends)}
    rows = await connection.execute(_NOTE_CHANGE, wanted)
    return {club_id for club_id, left_month in rows if amends or left_month is None}


async def changed_since(connection: AsyncConnection, club_id: str, since_ms: int) -> list[Spell]:
    rows = await connection.execute(_CHANGED_SINCE, {"club": club_id, "since_ms": since_ms})
    return [
        Spell(PlayerName(player_id, name, guest, bot=bot), *rest)
        for player_id, name, guest, bot, *rest in rows
    ]


async def clubs_played_in(connection: AsyncConnection, player_id: str, month: date) -> list[str]:
    """In this month or before it."""
    query = select(_SPELL.club_id).filter_by(player_id=player_id).where(_SPELL.first_month <= month)
    return list(await connection.scalars(query.distinct()))


async def forget_player(connection: AsyncConnection, player_id: str) -> set[str]:
    """Gives the clubs in which they had a spell."""
    forget = delete(league_spells).where(_locked(_SPELL.player_id == player_id))
    return set(await connection.scalars(forget.returning(_SPELL.club_id)))


async def forget_club(connection: AsyncConnection, club_id: str) -> None:
    await connection.execute(delete(league_spells).where(_locked(_SPELL.club_id == club_id)))
