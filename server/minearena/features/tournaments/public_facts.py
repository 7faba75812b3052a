"""What anyone who has a tournament's link may be told of it, as in the link's preview."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.identifiers import is_id
from minearena.features.tournaments import places, records
from minearena.features.tournaments.access import visible_to
from minearena.features.tournaments.model import Format, State
from minearena.features.tournaments.tables import tournaments
from minearena.features.tournaments.views import Medal


class PublicFacts(NamedTuple):
    title: str
    format: Format
    state: State
    starts_ms: int
    players: int
    # Empty until it has finished.
    podium: list[Medal]


async def public_facts(connection: AsyncConnection, tournament_id: str) -> PublicFacts | None:
    """None for a private club's tournament, as for one that does not exist."""
    query = select(tournaments, records.FIELD_SIZE).where(
        tournaments.c.id == tournament_id, visible_to(None)
    )
    row = (await connection.execute(query)).first() if is_id(tournament_id) else None
    if row is None:
        return None
    podium = await places.podium_of(connection, records.tournament_in(row))
    medals = [Medal(place.rank, place.player) for place in podium]
    return PublicFacts(row.title, row.format, row.state, row.starts_ms, row.players, medals)
