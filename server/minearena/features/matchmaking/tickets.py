"""The queue as all nodes see it: its rows, and the transaction that turns two into a duel."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, bindparam, case, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.game.levels import LEVELS
from minearena.engine.match.settings import Settings
from minearena.features.friends.ignoring import blocks_among
from minearena.features.matchmaking.pairing import LevelRating, Pair, Ticket
from minearena.features.matchmaking.tables import tickets
from minearena.rooms.roster import Roster
from minearena.store.database import database_now_ms, upsert
from minearena.store.players import names_of
from minearena.store.rooms import insert_room
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import players

GRACE_S = 20
# A ticket that goes unrenewed is passed over. Its row stays much longer, so that a node which
# only lost the database for a while finds its players' places again.
LAPSE_MS = 3_000
KEPT_MS = 60 * 60_000

_TICKET_COLUMNS = [tickets.c[name] for name in Ticket.__struct_fields__]
_read_levels = msgspec.json.Decoder(tuple[LevelRating, ...]).decode
_MARK = update(tickets).where(tickets.c.id == bindparam("ticket")).values(room=bindparam("code"))


class Entry(NamedTuple):
    ticket: Ticket
    room: str | None
    fresh: bool


async def issue(connection: AsyncConnection, new: Collection[Ticket]) -> None:
    """Each replaces its player's older ticket. Issuing one twice changes nothing.

    If the older one has just been paired, the new one takes over that duel and gets no second.
    """
    if not new:
        return
    insert = upsert(connection, tickets).values(renewed_ms=database_now_ms(connection))
    replace = insert.on_conflict_do_update(
        index_elements=[tickets.c.player_id],
        set_=dict(insert.excluded.items())
        | {"room": case((_is_fresh(connection), tickets.c.room))},
        where=tickets.c.id != insert.excluded.id,
    )
    rows = [asdict(ticket) | {"also": msgspec.json.encode(ticket.also).decode()} for ticket in new]
    await connection.execute(replace, rows)


async def withdraw(connection: AsyncConnection, ticket_ids: Collection[str]) -> None:
    if ticket_ids:
        await connection.execute(delete(tickets).where(tickets.c.id.in_(ticket_ids)))


async def renew(connection: AsyncConnection, ticket_ids: Collection[str]) -> None:
    """Also clears away what dead nodes left behind."""
    now_ms = database_now_ms(connection)
    await connection.execute(
        update(tickets).where(tickets.c.id.in_(ticket_ids)).values(renewed_ms=now_ms)
    )
    await connection.execute(delete(tickets).where(tickets.c.renewed_ms < now_ms - KEPT_MS))


async def forget(connection: AsyncConnection, player_id: str) -> None:
    await connection.execute(delete(tickets).where(tickets.c.player_id == player_id))


async def entries(connection: AsyncConnection) -> dict[str, Entry]:
    """Every row, by its ticket's id."""
    rows = await connection.execute(select(tickets.c.room, _is_fresh(connection), *_TICKET_COLUMNS))
    found = (Entry(_ticket_of(fields), room, fresh) for room, fresh, *fields in rows)
    return {entry.ticket.id: entry for entry in found}


async def open_to_choice(
    connection: AsyncConnection, most: int, player_id: str | None = None
) -> list[Ticket]:
    """Those that wait for anyone, longest first. A player may be banned or a bot by now."""
    query = (
        select(*_TICKET_COLUMNS)
        .join(players)
        .where(_is_fresh(connection), tickets.c.room.is_(None), tickets.c.rival.is_(None))
        .where(~UNLISTED)
    )
    if player_id is not None:
        query = query.where(tickets.c.player_id == player_id)
    rows = await connection.execute(query.order_by(tickets.c.since_ms, tickets.c.id).limit(most))
    return [_ticket_of(row) for row in rows]


async def blocks(connection: AsyncConnection) -> dict[str, set[str]]:
    """For each player in the queue, those in it whom a block parts from them, either way."""
    queued = select(tickets.c.player_id)
    parted = defaultdict(set)
    for one, other in await connection.execute(blocks_among(queued)):
        parted[one].add(other)
        parted[other].add(one)
    return parted


async def open_duels(connection: AsyncConnection, pairs: Sequence[Pair]) -> dict[str, str]:
    """Gives each ticket's room. A pair that another node has touched meanwhile is left out."""
    wanted = [ticket for pair in pairs for ticket in pair]
    unpaired = select(tickets.c.id).where(
        tickets.c.id.in_([ticket.id for ticket in wanted]), tickets.c.room.is_(None)
    )
    held = set(await connection.scalars(unpaired.with_for_update(skip_locked=True)))
    names = await names_of(connection, [ticket.player_id for ticket in wanted])
    rooms: dict[str, str] = {}
    for one, other in pairs:
        if one.id in held and other.id in held:
            rivals = [names[one.player_id], names[other.player_id]]
            roster = Roster.arranged(_duel_settings(one.level), rivals)
            rooms[one.id] = rooms[other.id] = await insert_room(connection, roster.to_json())
    if rooms:
        marks = [{"ticket": ticket_id, "code": code} for ticket_id, code in rooms.items()]
        await connection.execute(_MARK, marks)
    return rooms


def _is_fresh(connection: AsyncConnection) -> ColumnElement[bool]:
    return tickets.c.renewed_ms > database_now_ms(connection) - LAPSE_MS


def _ticket_of(row: Sequence[Any]) -> Ticket:
    fields = dict(zip(Ticket.__struct_fields__, row, strict=True))
    fields["also"] = _read_levels(fields["also"])
    return Ticket(**fields)


def _duel_settings(level: str) -> Settings:
    width, height, mines = LEVELS[level]
    return Settings("duel", width, height, mines, no_guess=True, on_mine="freeze", grace_s=GRACE_S)
