"""Takes a voided game out of tallies, ratings and best times."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations, product
from typing import Any

import msgspec
from sqlalchemy import Row, Table, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.match.modes import mode_of
from minearena.match.settings import Settings
from minearena.match.shared import Shared
from minearena.rankings import best_times, ladders, ratings, tables
from minearena.rankings.best_times import MEASURES, MINIMUM_BBBV, STYLES, TimeTable
from minearena.rankings.ladders import Entry, Slot
from minearena.rankings.periods import PERIODS, period_span
from minearena.rankings.tables import history, ladder_entries, rating_changes
from minearena.store.tables import games, results

_CLEAN_CLEARS = (
    select(results.c.game_id, results.c.played_ms, results.c.solved_bbbv, results.c.nf)
    .add_columns(history.c.finished_ms, games.c.settings)
    .select_from(history)
    .join(
        results,
        (results.c.game_id == history.c.game_id) & (results.c.player_id == history.c.player_id),
    )
    .join(games, games.c.id == history.c.game_id)
    .where(results.c.state == "cleared", results.c.mistakes == 0)
    .where(games.c.void.is_not(True), games.c.interrupted.is_not(True))
    .order_by(history.c.finished_ms)
)


async def void(connection: AsyncConnection, game_id: str) -> None:
    game = (await connection.execute(select(games).filter_by(id=game_id))).one()
    settings = msgspec.json.decode(game.settings, type=Settings)
    standings = (await connection.execute(select(results).filter_by(game_id=game_id))).all()
    await _take_from_tallies(connection, settings, standings)
    await _take_from_ratings(connection, game_id)
    if settings.level is not None:
        replacements: dict[Slot, Entry | None] = {}
        for standing in standings:
            replacements |= await _next_bests(connection, standing, settings, game.finished_ms)
        await ladders.replace(connection, replacements)


async def _take_from_tallies(
    connection: AsyncConnection, settings: Settings, standings: Sequence[Row[Any]]
) -> None:
    for own in standings:
        key = {"player_id": own.player_id, "mode": settings.mode}
        await _one_game_less(connection, tables.tallies, key, wins=own.won)
    if len(standings) == 2 and not issubclass(mode_of(settings), Shared):
        for own, other in permutations(standings):
            key = {"player_id": own.player_id, "rival_id": other.player_id}
            outcome = {"wins": own.rank < other.rank, "losses": own.rank > other.rank}
            await _one_game_less(connection, tables.rivalries, key, **outcome)


async def _one_game_less(
    connection: AsyncConnection, table: Table, key: dict[str, str], **outcome: bool
) -> None:
    lessened = {name: table.c[name] - int(happened) for name, happened in outcome.items()}
    row = update(table).filter_by(**key)
    await connection.execute(row.values(games=table.c.games - 1, **lessened))
    await connection.execute(delete(table).filter_by(**key, games=0))


async def _take_from_ratings(connection: AsyncConnection, game_id: str) -> None:
    """Gives back the points that changed hands. Later games keep what they won and lost."""
    voided = delete(rating_changes).filter_by(game_id=game_id).returning(rating_changes)
    entries: dict[Slot, Entry | None] = {}
    for change in (await connection.execute(voided)).all():
        player_id, level = change.player_id, change.level
        career = {"player_id": player_id, "level": level}
        gain = change.rating_after - change.rating_before
        await _close_gap(connection, career, change.number, gain)
        rated = update(tables.ratings).filter_by(**career)
        await connection.execute(rated.values(rating=tables.ratings.c.rating - gain))
        await _one_game_less(connection, tables.ratings, career)
        rating = await ratings.rating_of(connection, player_id, level)
        latest = select(rating_changes).filter_by(**career, number=rating.games)
        if last := (await connection.execute(latest)).first():
            entries |= ratings.entries_for(player_id, level, rating, last.game_id, last.finished_ms)
        else:
            for established in (False, True):
                ladder = ratings.rating_ladder(level, established=established)
                entries[Slot(ladder, player_id)] = None
    await ladders.replace(connection, entries)


async def _close_gap(
    connection: AsyncConnection, career: dict[str, str], number: int, gain: int
) -> None:
    changes, theirs = rating_changes.c, update(rating_changes).filter_by(**career)
    # By way of negative numbers, since the key is checked after each row, in any order.
    await connection.execute(theirs.where(changes.number > number).values(number=-changes.number))
    await connection.execute(
        theirs.where(changes.number < 0).values(
            number=-changes.number - 1,
            rating_before=changes.rating_before - gain,
            rating_after=changes.rating_after - gain,
        )
    )


async def _next_bests(
    connection: AsyncConnection, standing: Row[Any], settings: Settings, finished_ms: int
) -> dict[Slot, Entry | None]:
    """For each time table on which this result was its player's best."""
    player_id, level = standing.player_id, str(settings.level)
    query = select(ladder_entries.c.ladder).filter_by(player_id=player_id, game_id=standing.game_id)
    held = {ladders.listed_name(ladder) for ladder in await connection.scalars(query)}
    candidates = (
        TimeTable(measure, level, settings.no_guess, style, period)
        for measure, style, period in product(MEASURES, STYLES, PERIODS)
    )
    lost = [table for table in candidates if table.ladder(finished_ms) in held]
    if not lost:
        return {}
    clears = await _clears_like(connection, player_id, settings)
    return {
        Slot(table.ladder(finished_ms), player_id): _best_of(clears, table, player_id, finished_ms)
        for table in lost
    }


async def _clears_like(
    connection: AsyncConnection, player_id: str, settings: Settings
) -> list[Row[Any]]:
    @cache
    def counts(stored: str) -> bool:
        other = msgspec.json.decode(stored, type=Settings)
        mode = mode_of(other)
        same_table = (other.level, other.no_guess) == (settings.level, settings.no_guess)
        return same_table and mode.sets_best_times and mode.is_ranked(other)

    hard_enough = results.c.solved_bbbv >= MINIMUM_BBBV[str(settings.level)]
    query = _CLEAN_CLEARS.where(history.c.player_id == player_id, hard_enough)
    return [row for row in await connection.execute(query) if counts(row.settings)]


def _best_of(
    clears: Iterable[Sequence[Any]], table: TimeTable, player_id: str, at_ms: int
) -> Entry | None:
    """Of equal scores the earliest, as when they were recorded."""
    ladder, span = table.ladder(at_ms), period_span(table.period, at_ms)
    entries = (
        Entry(ladder, player_id, best_times.score(table.measure, time_ms, bbbv), game_id, ended_ms)
        for game_id, time_ms, bbbv, nf, ended_ms, _ in clears
        if ended_ms in span and table.style in best_times.styles_of(nf=nf)
    )
    return min(entries, key=lambda entry: entry.score, default=None)
