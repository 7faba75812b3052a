"""The standings as CSV."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.formats.spreadsheet import heading, lines
from minearena.store.tables import players
from minearena.tournaments import records
from minearena.tournaments.tables import entrants

_COLUMNS = ("player_id", "score", "wins", "games", "best_ms", "out_round", "seed")


async def results_of(connection: AsyncConnection, tournament_id: str) -> bytes:
    query = select(players.c.name, *[entrants.c[name] for name in _COLUMNS]).join(entrants)
    rows = await connection.execute(
        query.where(records.listed_in(tournament_id)).order_by(*records.BEST_FIRST)
    )
    ranked = ((rank, *row) for rank, row in enumerate(rows, start=1))
    return heading(["rank", "name", *_COLUMNS]) + lines(ranked)
