"""Everyone who tried a challenge, best first, as one viewer may see them."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, FromClause, Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.outgoing import HoldReason, PlayerName, PlayerState
from minearena.features.challenges.aids import Aid, aids_in
from minearena.features.challenges.attempts import is_under_way
from minearena.features.challenges.tables import attempts
from minearena.features.clubs.narrowing import Among, rows_among
from minearena.store.paging import Paging
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import players, results


class ChallengeEntry(Struct):
    rank: int
    player: PlayerName
    state: PlayerState
    time_ms: int | None
    opened: int
    mistakes: int
    hints: int
    aids: list[Aid]
    # A game's page shows the mines, so this is None until the viewer has finished.
    game: str | None


class Comparison(Struct):
    attempt: Literal["none", "playing", "finished"]
    you: ChallengeEntry | None
    total: int
    entries: list[ChallengeEntry]
    # Why the viewer's own run is not on the table, if it is held.
    held: HoldReason | None


class Run(NamedTuple):
    aids: list[Aid]
    held: HoldReason | None


async def finished_run(
    connection: AsyncConnection, challenge_id: str, player_id: str
) -> Run | None:
    """A voided one is finished too, and so is that of a player who is off the tables."""
    own = (
        select(attempts.c.aids, attempts.c.score, results.c.hints, results.c.held)
        .join_from(attempts, results, _result_of(attempts))
        .where(attempts.c.challenge_id == challenge_id, attempts.c.player_id == player_id)
    )
    row = (await connection.execute(own)).first()
    if row is None:
        return None
    # A void run has no score, and nothing that a release could give.
    return Run(aids_in(row.aids, row.hints), None if row.score is None else row.held)


async def compare(
    connection: AsyncConnection,
    challenge_id: str,
    viewer: str | None,
    paging: Paging,
    *,
    among: Among | None = None,
) -> Comparison:
    runs: FromClause = attempts
    if among is not None:
        runs = rows_among(attempts, among, attempts.c.challenge_id == challenge_id)
    listed = (
        select(runs.c.player_id, runs.c.game_id, runs.c.aids)
        .select_from(runs)
        .join(players)
        .join(results, _result_of(runs))
        .where(runs.c.challenge_id == challenge_id, runs.c.score.is_not(None))
        .where(results.c.held.is_(None), ~UNLISTED)
    )
    is_aided = (runs.c.aids != "") | (results.c.hints > 0)
    ranked = listed.add_columns(
        func.rank().over(order_by=(is_aided, runs.c.score)).label("place")
    ).subquery()
    in_order = select(ranked).order_by(ranked.c.place, ranked.c.player_id)
    page = await _with_results(connection, in_order.offset(paging.offset).limit(paging.size))
    total = await connection.scalar(select(func.count()).select_from(listed.subquery())) or 0
    run = await finished_run(connection, challenge_id, viewer) if viewer else None
    entries = [_entry(row, has_finished=run is not None) for row in page]
    if run is not None:
        own = await _with_results(connection, select(ranked).where(ranked.c.player_id == viewer))
        you = _entry(own[0], has_finished=True) if own else None
        return Comparison("finished", you, total, entries, run.held)
    has_begun = viewer is not None and await is_under_way(connection, challenge_id, viewer)
    return Comparison("playing" if has_begun else "none", None, total, entries, held=None)


async def _with_results(connection: AsyncConnection, chosen: Select[Any]) -> Sequence[Row[Any]]:
    rows = chosen.subquery()
    query = (
        select(rows.c.place, rows.c.aids, players.c.name, players.c.guest, results)
        .select_from(
            rows.join(results, _result_of(rows)).join(players, players.c.id == rows.c.player_id)
        )
        .order_by(rows.c.place, rows.c.player_id)
    )
    return (await connection.execute(query)).all()


def _result_of(runs: FromClause) -> ColumnElement[bool]:
    return (results.c.game_id == runs.c.game_id) & (results.c.player_id == runs.c.player_id)


def _entry(row: Row[Any], *, has_finished: bool) -> ChallengeEntry:
    return ChallengeEntry(
        rank=row.place,
        player=PlayerName(row.player_id, row.name, row.guest),
        state=row.state,
        time_ms=row.played_ms if row.state == "cleared" else None,
        opened=row.opened,
        mistakes=row.mistakes,
        hints=row.hints,
        aids=aids_in(row.aids, row.hints),
        game=row.game_id if has_finished else None,
    )
