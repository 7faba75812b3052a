"""Everyone who tried a challenge, best first, as one viewer may see them."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.challenges.attempts import is_under_way
from minearena.challenges.tables import attempts
from minearena.friends.circle import circle_of
from minearena.protocol.outgoing import PlayerName, PlayerState
from minearena.rankings.choices import Paging
from minearena.store.sanctions import UNLISTED
from minearena.store.tables import players, results


class Entry(Struct):
    rank: int
    player: PlayerName
    state: PlayerState
    time_ms: int | None
    opened: int
    mistakes: int
    # A game's page shows the mines, so this is None until the viewer has finished.
    game: str | None


class Comparison(Struct):
    attempt: Literal["none", "playing", "finished"]
    you: Entry | None
    total: int
    entries: list[Entry]


async def compare(
    connection: AsyncConnection,
    challenge_id: str,
    viewer: str | None,
    paging: Paging,
    *,
    friends_only: bool = False,
) -> Comparison:
    here = attempts.c.challenge_id == challenge_id
    listed = (
        select(attempts.c.player_id, attempts.c.game_id)
        .join(players)
        .where(here, attempts.c.score.is_not(None), ~UNLISTED)
    )
    if friends_only and viewer:
        listed = listed.where(attempts.c.player_id.in_(circle_of(viewer)))
    ranked = listed.add_columns(
        func.rank().over(order_by=attempts.c.score).label("place")
    ).subquery()
    in_order = select(ranked).order_by(ranked.c.place, ranked.c.player_id)
    page = await _with_results(connection, in_order.offset(paging.offset).limit(paging.size))
    total = await connection.scalar(select(func.count()).select_from(listed.subquery())) or 0
    # A voided attempt is over too, and so is that of a player who is off the tables.
    spent = select(attempts.c.game_id).where(here, attempts.c.player_id == viewer)
    has_finished = viewer is not None and await connection.scalar(spent) is not None
    entries = [_entry(row, has_finished) for row in page]
    if has_finished:
        own = await _with_results(connection, select(ranked).where(ranked.c.player_id == viewer))
        return Comparison("finished", _entry(own[0], True) if own else None, total, entries)
    has_begun = viewer is not None and await is_under_way(connection, challenge_id, viewer)
    return Comparison("playing" if has_begun else "none", None, total, entries)


async def _with_results(connection: AsyncConnection, chosen: Select[Any]) -> Sequence[Row[Any]]:
    rows = chosen.subquery()
    same_game = (results.c.game_id == rows.c.game_id) & (results.c.player_id == rows.c.player_id)
    query = (
        select(rows.c.place, players.c.name, players.c.guest, results)
        .select_from(rows.join(results, same_game).join(players, players.c.id == rows.c.player_id))
        .order_by(rows.c.place, rows.c.player_id)
    )
    return (await connection.execute(query)).all()


def _entry(row: Row[Any], has_finished: bool) -> Entry:
    return Entry(
        rank=row.place,
        player=PlayerName(row.player_id, row.name, row.guest),
        state=row.state,
        time_ms=row.played_ms if row.state == "cleared" else None,
        opened=row.opened,
        mistakes=row.mistakes,
        game=row.game_id if has_finished else None,
    )
