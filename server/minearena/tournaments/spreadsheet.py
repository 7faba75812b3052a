"""The standings as CSV."""

import csv
import io
import unicodedata

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.store.tables import players
from minearena.tournaments import records
from minearena.tournaments.tables import entrants

_COLUMNS = ("player_id", "score", "wins", "games", "best_ms", "out_round", "seed")
_FORMULA_STARTS = ("=", "+", "-", "@")


async def results_of(connection: AsyncConnection, tournament_id: str) -> bytes:
    query = select(players.c.name, *[entrants.c[name] for name in _COLUMNS]).join(entrants)
    rows = await connection.execute(
        query.where(records.listed_in(tournament_id)).order_by(*records.BEST_FIRST)
    )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", *_COLUMNS])
    for rank, (name, *figures) in enumerate(rows, start=1):
        writer.writerow([rank, as_text(name), *figures])
    # Without the byte order mark, Excel reads the file in a local code page.
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """Where the list separator is a semicolon, a spreadsheet starts a new cell after each."""
    return ";".join(f"'{part}" if _is_formula(part) else part for part in cell.split(";"))


def _is_formula(part: str) -> bool:
    return unicodedata.normalize("NFKC", part).lstrip(' "').startswith(_FORMULA_STARTS)
