"""Tournaments and entrants, to and from their rows."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Row, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import gettext
from minearena.engine.match.settings import Settings
from minearena.features.tournaments.model import Entrant, Mark, Tournament
from minearena.features.tournaments.scoring import totals_of
from minearena.features.tournaments.tables import casters, entrants, heats, tournaments
from minearena.store.database import upsert

LISTED = (entrants.c.status != "removed") & ~entrants.c.unlisted
FIELD_SIZE = (
    select(func.count())
    .where(entrants.c.tournament_id == tournaments.c.id, LISTED)
    .correlate(tournaments)
    .scalar_subquery()
    .label("players")
)
HAS_ENTRANTS = (
    select(entrants).filter_by(tournament_id=tournaments.c.id).correlate(tournaments).exists()
)
# For an execution with many rows, each of which has these two parameters.
UPDATE_ENTRANT = update(entrants).where(
    entrants.c.tournament_id == bindparam("tournament"), entrants.c.player_id == bindparam("player")
)

_decode_marks = msgspec.json.Decoder(list[Mark]).decode
AnyRow = Row[*tuple[Any, ...]]


def tournament_in(row: AnyRow) -> Tournament:
    fields = {name: getattr(row, name) for name in Tournament.__struct_fields__}
    fields["settings"] = msgspec.json.decode(row.settings, type=Settings)
    return Tournament(**fields)


def entrant_in(row: AnyRow) -> Entrant:
    fields = {name: getattr(row, name) for name in Entrant.__struct_fields__}
    fields["marks"] = _decode_marks(row.marks)
    return Entrant(**fields)


def listed_in(tournament_id: str | ColumnElement[str]) -> ColumnElement[bool]:
    return (entrants.c.tournament_id == tournament_id) & LISTED


def cast_by(player_id: str) -> ColumnElement[bool]:
    """The tournaments of which the player is a caster."""
    cast = select(casters.c.tournament_id).filter_by(player_id=player_id, dismissed=False)
    return tournaments.c.id.in_(cast)


async def add_tournament(connection: AsyncConnection, tournament: Tournament) -> None:
    """A regular arena that is there already is left as it is."""
    statement = upsert(connection, tournaments).on_conflict_do_nothing()
    await connection.execute(statement, _row_of(tournament))


async def save_tournament(connection: AsyncConnection, tournament: Tournament) -> None:
    """All of it, and a scheduler tells its followers."""
    row = _row_of(tournament) | {"stale": True}
    await connection.execute(update(tournaments).filter_by(id=row.pop("id")), row)


async def delete_tournaments(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Their games stay, as games that are part of nothing."""
    doomed = select(tournaments.c.id).where(which)
    for table in (heats, entrants, casters):
        await connection.execute(delete(table).where(table.c.tournament_id.in_(doomed)))
    await connection.execute(delete(tournaments).where(which))


async def require_tournament(
    connection: AsyncConnection, tournament_id: str, *, lock: bool = False
) -> Tournament:
    query = select(tournaments).filter_by(id=tournament_id)
    if lock:
        query = query.with_for_update(key_share=True)
    row = (await connection.execute(query)).first() if is_id(tournament_id) else None
    if row is None:
        raise no_such_tournament()
    return tournament_in(row)


async def lock_tournaments(
    connection: AsyncConnection, which: ColumnElement[bool]
) -> list[Tournament]:
    """In one order, so that two who lock several cannot deadlock."""
    query = select(tournaments).where(which).order_by(tournaments.c.id)
    rows = await connection.execute(query.with_for_update(key_share=True))
    return [tournament_in(row) for row in rows]


def no_such_tournament() -> RefusalError:
    message = gettext(
        "There is no such tournament, or it is for a private club and you are not a member. "
        "Part of the link may be missing."
    )
    return RefusalError("no_such_tournament", message)


async def save_progress(connection: AsyncConnection, tournament: Tournament) -> None:
    row = {name: getattr(tournament, name) for name in ("state", "round", "starts_ms")}
    await connection.execute(update(tournaments).filter_by(id=tournament.id), row)


async def entrants_of(
    connection: AsyncConnection, tournament_id: str, *conditions: ColumnElement[bool]
) -> list[Entrant]:
    query = select(entrants).filter_by(tournament_id=tournament_id).where(*conditions)
    return [entrant_in(row) for row in await connection.execute(query.order_by(entrants.c.seed))]


async def find_entrant(
    connection: AsyncConnection, tournament_id: str, player_id: str
) -> Entrant | None:
    found = await entrants_of(connection, tournament_id, entrants.c.player_id == player_id)
    return found[0] if found else None


async def add_entrant(connection: AsyncConnection, tournament: Tournament, new: Entrant) -> None:
    key = {"tournament_id": tournament.id, "player_id": new.player_id}
    await connection.execute(insert(entrants), key | _columns(tournament, new))


async def save_entrants(
    connection: AsyncConnection, tournament: Tournament, changed: Iterable[Entrant]
) -> None:
    rows = [
        {"tournament": tournament.id, "player": entrant.player_id} | _columns(tournament, entrant)
        for entrant in changed
    ]
    if rows:
        await connection.execute(UPDATE_ENTRANT, rows)


def _row_of(tournament: Tournament) -> dict[str, Any]:
    return asdict(tournament) | {"settings": msgspec.json.encode(tournament.settings).decode()}


def _columns(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    columns = asdict(entrant) | totals_of(tournament, entrant)._asdict()
    del columns["player_id"]
    return columns | {"marks": msgspec.json.encode(entrant.marks).decode()}
