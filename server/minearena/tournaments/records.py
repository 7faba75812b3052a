"""Tournaments and entrants, to and from their rows."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Row, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.errors import RefusalError
from minearena.identifiers import is_id
from minearena.match.settings import Settings
from minearena.store.database import upsert
from minearena.tournaments.model import Entrant, Mark, Tournament
from minearena.tournaments.scoring import tally
from minearena.tournaments.tables import entrants, tournaments

TROPHIES = 3
# The order of the standings, and so the tie-breaks.
BEST_FIRST = (
    entrants.c.lasted.desc(),
    entrants.c.score.desc(),
    entrants.c.wins.desc(),
    entrants.c.best_ms.asc().nulls_last(),
    entrants.c.seed.asc(),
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
    return (entrants.c.tournament_id == tournament_id) & (entrants.c.status != "removed")


async def add_tournament(connection: AsyncConnection, tournament: Tournament) -> None:
    """A regular arena that is there already is left as it is."""
    row = asdict(tournament) | {"settings": msgspec.json.encode(tournament.settings).decode()}
    await connection.execute(upsert(connection, tournaments).on_conflict_do_nothing(), row)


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


def no_such_tournament() -> RefusalError:
    message = "There is no such tournament. Part of the link may be missing."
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


async def award_trophies(connection: AsyncConnection, tournament: Tournament) -> None:
    """Afresh, after anything that may have moved the standings of a finished tournament."""
    if tournament.state != "finished":
        return
    holders = update(entrants).filter_by(tournament_id=tournament.id)
    await connection.execute(holders.where(entrants.c.trophy.is_not(None)).values(trophy=None))
    podium = select(entrants.c.player_id, entrants.c.score).where(listed_in(tournament.id))
    rows = await connection.execute(podium.order_by(*BEST_FIRST).limit(TROPHIES))
    for place, (player_id, score) in enumerate(rows.all(), start=1):
        if score:
            await connection.execute(holders.filter_by(player_id=player_id).values(trophy=place))


def _columns(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    columns = asdict(entrant) | tally(tournament, entrant)._asdict()
    del columns["player_id"]
    return columns | {"marks": msgspec.json.encode(entrant.marks).decode()}
