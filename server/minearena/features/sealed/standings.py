"""A race's table, and the pace of those on it. Neither tells of any cell."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Row, Select, Subquery, func, null, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.game.play import Play
from minearena.engine.match.modes.sealed import LEGS
from minearena.engine.protocol.outgoing import HoldReason, PlayerName, PlayerState
from minearena.features.clubs.membership import members_of
from minearena.features.sealed.attempts import ITS_RESULT, attempt_of, has_begun
from minearena.features.sealed.records import SealedRace, board_of
from minearena.features.sealed.tables import sealed_attempts
from minearena.store.paging import Paging
from minearena.store.players import names_of
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import players, results, rooms

MAX_GHOSTS = 7
# In a list of who has yet to finish.
MAX_NAMED = 24


class SealedEntry(Struct):
    rank: int
    player: PlayerName
    state: PlayerState
    time_ms: int | None
    # How far the attempt got, in steps of 10.
    percent: int
    mistakes: int
    # None until the race has closed.
    game: str | None


class SealedAttempt(Struct):
    """The viewer's own."""

    state: PlayerState
    game: str | None = None
    time_ms: int | None = None
    held: HoldReason | None = None
    void: bool = False


class SealedGhost(Struct):
    rank: int
    player: PlayerName
    state: PlayerState
    played_ms: int
    splits_s: list[int]


class SealedGhosts(Struct):
    given: int
    legs: int
    ghosts: list[SealedGhost]


class SomePlayers(Struct):
    total: int
    named: list[PlayerName]


def ranked(race: SealedRace, now_ms: int, among: str | None = None) -> Subquery:
    """The table, or that of the members of the club `among`. Equal results share a rank."""
    order = (sealed_attempts.c.score, results.c.mistakes)
    game_id = null() if race.is_open(now_ms) else sealed_attempts.c.game_id
    return (
        select(
            func.rank().over(order_by=order).label("place"),
            func.count().over().label("total"),
            game_id.label("game_id"),
            *sealed_attempts.c["player_id", "splits"],
            *players.c["name", "guest"],
            *results.c["state", "played_ms", "mistakes"],
        )
        .select_from(sealed_attempts.join(players).join(results, ITS_RESULT))
        .where(is_listed(race, among), sealed_attempts.c.score.is_not(None))
        .where(results.c.held.is_(None))
        .subquery()
    )


async def page_of(
    connection: AsyncConnection, table: Subquery, paging: Paging
) -> tuple[list[SealedEntry], int]:
    """With the length of the whole table."""
    rows = await _rows(connection, _in_order(table).offset(paging.offset).limit(paging.size))
    if rows or not paging.offset:
        return [_entry(row) for row in rows], rows[0].total if rows else 0
    return [], (await connection.execute(select(func.count()).select_from(table))).scalar_one()


async def best_time_ms(connection: AsyncConnection, table: Subquery) -> int | None:
    best: int | None = await connection.scalar(
        select(func.min(table.c.played_ms)).where(table.c.state == "cleared")
    )
    return best


async def entry_of(
    connection: AsyncConnection, table: Subquery, player_id: str
) -> SealedEntry | None:
    rows = await _rows(connection, select(table).where(table.c.player_id == player_id))
    return _entry(rows[0]) if rows else None


async def own_attempt(
    connection: AsyncConnection, race: SealedRace, player_id: str | None, now_ms: int
) -> SealedAttempt | None:
    """None until they have seen the board."""
    if player_id is None:
        return None
    own = select(sealed_attempts, *results.c["state", "played_ms", "held"])
    own = own.outerjoin_from(sealed_attempts, results, ITS_RESULT)
    row = (await connection.execute(own.where(attempt_of(race, player_id)))).first()
    if row is None or not await has_begun(connection, race, row):
        return None
    if row.game_id is not None:
        is_void = row.score is None
        held = None if is_void else row.held
        return SealedAttempt(row.state, row.game_id, _time_ms(row), held, is_void)
    if not race.is_open(now_ms):
        # Its room is about to store just that.
        return SealedAttempt("timed_out")
    # An account cannot take up the seat that it had as a guest.
    return SealedAttempt("playing" if row.played_as == player_id else "unfinished")


async def under_way(
    connection: AsyncConnection, race: SealedRace, among: str | None = None
) -> SomePlayers:
    playing = (
        select(players.c.id)
        .select_from(sealed_attempts.join(players))
        .join(rooms, rooms.c.code == sealed_attempts.c.room)
        .where(is_listed(race, among), sealed_attempts.c.played_as == players.c.id)
    )
    return await _some_of(connection, playing)


async def yet_to_play(connection: AsyncConnection, race: SealedRace, club_id: str) -> SomePlayers:
    entered = select(sealed_attempts.c.player_id).filter_by(race_id=race.id)
    members = select(players.c.id).where(players.c.id.in_(members_of(club_id)), ~UNLISTED)
    return await _some_of(connection, members.where(players.c.id.not_in(entered)))


async def ghosts_for(
    connection: AsyncConnection, race: SealedRace, viewer_id: str, now_ms: int
) -> SealedGhosts:
    """Of a long table: the best, the last, and others at even steps between them."""
    table = ranked(race, now_ms)
    others = _in_order(table).where(table.c.player_id != viewer_id)
    rows = await _rows(connection, others)
    if len(rows) > MAX_GHOSTS:
        rows = [rows[step * (len(rows) - 1) // (MAX_GHOSTS - 1)] for step in range(MAX_GHOSTS)]
    ghosts = [
        SealedGhost(row.place, _player(row), row.state, row.played_ms, _splits(row)) for row in rows
    ]
    _, board = await board_of(connection, race)
    return SealedGhosts(Play.begun(board).opened.bit_count(), LEGS, ghosts)


def is_listed(race: SealedRace, among: str | None = None) -> ColumnElement[bool]:
    """For an attempt that is joined to its player. Who leaves a club leaves its races' tables."""
    listed = (sealed_attempts.c.race_id == race.id) & ~UNLISTED
    for club_id in (race.club_id, among):
        listed &= players.c.id.in_(members_of(club_id)) if club_id else true()
    return listed


async def _some_of(connection: AsyncConnection, ids: Select[str]) -> SomePlayers:
    counted = ids.add_columns(func.count().over().label("total"))
    rows = await _rows(connection, counted.order_by(players.c.name, players.c.id).limit(MAX_NAMED))
    if not rows:
        return SomePlayers(0, [])
    names = await names_of(connection, [row.id for row in rows])
    return SomePlayers(rows[0].total, [names[row.id] for row in rows])


async def _rows(connection: AsyncConnection, query: Select[*tuple[Any, ...]]) -> Sequence[Row[Any]]:
    return (await connection.execute(query)).all()


def _in_order(table: Subquery) -> Select[*tuple[Any, ...]]:
    return select(table).order_by(table.c.place, table.c.player_id)


def _player(row: Row[Any]) -> PlayerName:
    return PlayerName(row.player_id, row.name, row.guest)


def _time_ms(row: Row[Any]) -> int | None:
    return int(row.played_ms) if row.state == "cleared" else None


def _splits(row: Row[Any]) -> list[int]:
    return msgspec.json.decode(row.splits, type=list[int])


def _entry(row: Row[Any]) -> SealedEntry:
    return SealedEntry(
        rank=row.place,
        player=_player(row),
        state=row.state,
        time_ms=_time_ms(row),
        percent=100 * len(_splits(row)) // LEGS,
        mistakes=row.mistakes,
        game=row.game_id,
    )
