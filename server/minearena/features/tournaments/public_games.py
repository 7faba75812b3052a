"""The games of public tournaments, for the page that picks one to watch."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.tournaments import records
from minearena.features.tournaments.tables import heats, tournaments

_LATEST_TOURNAMENTS = 20


class Occasion(NamedTuple):
    tournament: str
    title: str
    is_final: bool


async def occasions_of(
    connection: AsyncConnection, fixtures: Collection[str]
) -> dict[str, Occasion]:
    """For those of these fixtures that are games of a public tournament."""
    about = (tournaments.c.title, tournaments.c.format, records.FIELD_SIZE)
    query = select(heats.c.id, heats.c.round, heats.c.tournament_id, *about).join(tournaments)
    rows = await connection.execute(query.where(heats.c.id.in_(fixtures), tournaments.c.public))
    return {
        row.id: Occasion(
            row.tournament_id,
            row.title,
            row.format == "knockout" and row.round == (row.players - 1).bit_length(),
        )
        for row in rows
    }


async def latest_public_games(connection: AsyncConnection, since_ms: int, most: int) -> set[str]:
    """The ids of games in the last public tournaments, of their last rounds first."""
    latest = (
        select(tournaments.c.id)
        .where(tournaments.c.state.in_(["running", "finished"]), tournaments.c.public)
        .where(tournaments.c.starts_ms >= since_ms)
        .order_by(tournaments.c.starts_ms.desc())
        .limit(_LATEST_TOURNAMENTS)
    )
    played = select(heats.c.game_id).where(heats.c.tournament_id.in_(latest), heats.c.counted)
    played = played.where(heats.c.game_id.is_not(None)).order_by(heats.c.round.desc())
    return set(await connection.scalars(played.limit(most)))
