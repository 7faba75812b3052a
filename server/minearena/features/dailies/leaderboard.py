"""Reads a board's table: by time, then by fewer mistakes. Equal entries share a rank.

A rank is the tallies of the faster bands plus a count within one band, so no query walks the table.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, FromClause, func, literal, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.outgoing import HoldReason, PlayerName
from minearena.features.clubs.narrowing import Among, rows_among
from minearena.features.dailies.attempts import Attempt, find_attempt, hold_on
from minearena.features.dailies.bands import Band, Histogram, band_holding, band_start_ms, histogram
from minearena.features.dailies.schedule import Fixture
from minearena.features.dailies.tables import daily_attempts, daily_tallies
from minearena.store.paging import Paging
from minearena.store.players import names_of


class View(Struct, frozen=True):
    fixture: Fixture
    paging: Paging
    accounts_only: bool = False
    flagless_only: bool = False
    # A table of only these players is too small to need the tallies.
    among: Among | None = None

    def attempts(self) -> FromClause:
        if self.among is None:
            return daily_attempts
        return rows_among(daily_attempts, self.among, *self._on_its_board(daily_attempts))

    def conditions(self, table: FromClause) -> list[ColumnElement[bool]]:
        conditions = self._on_its_board(table)
        if self.accounts_only:
            conditions.append(~table.c.guest)
        if self.flagless_only:
            conditions.append(table.c.flagless)
        if table is not daily_tallies:
            conditions.append(table.c.listed)
        return conditions

    def _on_its_board(self, table: FromClause) -> list[ColumnElement[bool]]:
        return [table.c.day == self.fixture.day, table.c.challenge == self.fixture.challenge]


class DailyEntry(Struct):
    rank: int
    player: PlayerName
    time_ms: int
    mistakes: int
    flagless: bool
    game: str


class OwnEntry(DailyEntry):
    # None if the table leaves the caller out; `rank` is then the one that they would have.
    page: int | None


class Leaderboard(Struct):
    entries: list[DailyEntry]
    you: OwnEntry | None
    total: int
    histogram: Histogram
    # Why the caller has no entry though they cleared the board.
    held: HoldReason | None


class _Place(NamedTuple):
    rank: int
    # From 0, with those who share the rank in the order of their ids.
    position: int


async def read_leaderboard(
    connection: AsyncConnection, view: View, caller: PlayerName | None
) -> Leaderboard:
    bands = await _bands(connection, view)
    own = await find_attempt(connection, caller.id, view.fixture) if caller else None
    if caller and own and view.among is not None:
        # One who only reads a club's table has no place on it.
        own = own if await connection.scalar(select(literal(caller.id).in_(view.among))) else None
    return Leaderboard(
        entries=await _page(connection, view, bands),
        you=await _own_entry(connection, view, bands, caller, own) if caller and own else None,
        total=sum(band.entries for band in bands),
        histogram=histogram(bands),
        held=await hold_on(connection, own),
    )


async def finishers(connection: AsyncConnection, day: date) -> dict[str, int]:
    """By challenge."""
    rows = await connection.execute(
        select(daily_tallies.c.challenge, func.sum(daily_tallies.c.entries))
        .filter_by(day=day)
        .group_by(daily_tallies.c.challenge)
    )
    return dict(rows.all())


async def rank_of(
    connection: AsyncConnection, fixture: Fixture, time_ms: int, mistakes: int
) -> int:
    """On the unfiltered table."""
    view = View(fixture, Paging(page=1, size=1))
    return (await _place(connection, view, await _bands(connection, view), time_ms, mistakes)).rank


def _order_of(attempts: FromClause) -> list[ColumnElement[Any]]:
    return [attempts.c.time_ms, attempts.c.mistakes, attempts.c.player_id]


async def _bands(connection: AsyncConnection, view: View) -> list[Band]:
    if view.among is not None:
        attempts = view.attempts()
        times = select(attempts.c.time_ms).where(*view.conditions(attempts))
        cleared = await connection.scalars(times.where(attempts.c.time_ms.is_not(None)))
        return [Band(*band) for band in sorted(Counter(map(band_start_ms, cleared)).items())]
    rows = await connection.execute(
        select(daily_tallies.c.from_ms, func.sum(daily_tallies.c.entries))
        .where(*view.conditions(daily_tallies), daily_tallies.c.entries > 0)
        .group_by(daily_tallies.c.from_ms)
        .order_by(daily_tallies.c.from_ms)
    )
    return [Band(*row) for row in rows]


async def _page(connection: AsyncConnection, view: View, bands: Sequence[Band]) -> list[DailyEntry]:
    skipped = view.paging.offset
    if skipped >= sum(band.entries for band in bands):
        return []
    first_band, before = band_holding(bands, skipped)
    last_band, _ = band_holding(bands, skipped + view.paging.size - 1)
    attempts = view.attempts()
    query = (
        select(*_order_of(attempts), attempts.c.flagless, attempts.c.game_id)
        .where(*view.conditions(attempts))
        .where(attempts.c.time_ms.between(first_band.from_ms, last_band.until_ms - 1))
        .order_by(*_order_of(attempts))
        .offset(skipped - before)
        .limit(view.paging.size)
    )
    rows = (await connection.execute(query)).all()
    names = await names_of(connection, [row.player_id for row in rows])
    ranks: dict[tuple[int, int], int] = {}
    if rows and skipped > before:
        # A tie may have begun on an earlier page.
        score = (rows[0].time_ms, rows[0].mistakes)
        ranks[score] = (await _place(connection, view, bands, *score)).rank
    return [
        DailyEntry(
            rank=ranks.setdefault((row.time_ms, row.mistakes), place),
            player=names[row.player_id],
            time_ms=row.time_ms,
            mistakes=row.mistakes,
            flagless=row.flagless,
            game=row.game_id,
        )
        for place, row in enumerate(rows, start=skipped + 1)
    ]


async def _own_entry(
    connection: AsyncConnection, view: View, bands: Sequence[Band], caller: PlayerName, own: Attempt
) -> OwnEntry | None:
    if own.time_ms is None or own.mistakes is None or own.game_id is None:
        return None
    rank, position = await _place(connection, view, bands, own.time_ms, own.mistakes, caller.id)
    left_out = (view.accounts_only and own.guest) or (view.flagless_only and not own.flagless)
    page = 1 + position // view.paging.size if own.listed and not left_out else None
    return OwnEntry(rank, caller, own.time_ms, own.mistakes, bool(own.flagless), own.game_id, page)


async def _place(
    connection: AsyncConnection,
    view: View,
    bands: Sequence[Band],
    time_ms: int,
    mistakes: int,
    player_id: str = "",
) -> _Place:
    from_ms = band_start_ms(time_ms)
    attempts = view.attempts()
    is_better = tuple_(attempts.c.time_ms, attempts.c.mistakes) < (time_ms, mistakes)
    query = select(func.count().filter(is_better), func.count()).where(
        *view.conditions(attempts),
        attempts.c.time_ms.between(from_ms, time_ms),
        tuple_(*_order_of(attempts)) < (time_ms, mistakes, player_id),
    )
    better, listed_earlier = (await connection.execute(query)).one()
    in_faster_bands = sum(band.entries for band in bands if band.from_ms < from_ms)
    return _Place(rank=1 + in_faster_bands + better, position=in_faster_bands + listed_earlier)
