"""The table of the experience earned in each UTC month."""

import re
from datetime import UTC, datetime

from msgspec import Struct
from sqlalchemy import ColumnElement, FromClause, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.periods import moment
from minearena.common.text import gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs.narrowing import Among, rows_among
from minearena.features.quests.levels import experience_at
from minearena.features.quests.tables import season_scores
from minearena.store.paging import Paging
from minearena.store.tables import players

_MONTH = re.compile(r"([1-9][0-9]{3})-(0?[1-9]|1[0-2])")


class SeasonLine(Struct):
    rank: int
    player: PlayerName
    xp: int
    level: int


class Season(Struct):
    month: str
    ends_at: datetime
    over: bool
    # Every month since the first game that counted, the present one first.
    months: list[str]
    total: int
    page: int
    page_size: int
    entries: list[SeasonLine]
    you: SeasonLine | None


def month_at(at_ms: int) -> str:
    return f"{moment(at_ms):%Y-%m}"


def read_month(text: str, now_ms: int) -> str:
    present = month_at(now_ms)
    if not text.strip():
        return present
    parts = _MONTH.fullmatch(text.strip())
    if parts is None:
        message = gettext(
            "{typed} is not a month. Write year and month, like {present}.",
            typed=repr(text[:40]),
            present=str(present),
        )
        raise RefusalError("bad_date", message)
    month = f"{parts[1]}-{parts[2]:0>2}"
    if month > present:
        message = gettext(
            "The season {month} has not begun: in UTC it is {present}.",
            month=str(month),
            present=str(present),
        )
        raise RefusalError("no_such_season", message)
    return month


async def total_xp(connection: AsyncConnection, player_ids: list[str]) -> dict[str, int]:
    score = season_scores.c
    sums = select(score.player_id, func.sum(score.xp)).group_by(score.player_id)
    rows = await connection.execute(sums.where(score.player_id.in_(player_ids)))
    return dict.fromkeys(player_ids, 0) | dict(rows.all())


async def season_table(
    connection: AsyncConnection,
    month: str,
    paging: Paging,
    now_ms: int,
    *,
    viewer_id: str | None,
    among: Among | None,
) -> Season:
    scores: FromClause = season_scores
    if among is not None:
        scores = rows_among(season_scores, among, season_scores.c.month == month)
    # Judged as it is read, so that a player is back on the table the moment a ban ends.
    listed: list[ColumnElement[bool]] = [
        scores.c.month == month,
        scores.c.xp > 0,
        ~players.c.bot,
        players.c.banned_until_ms <= now_ms,
    ]
    lines = select(players.c.id, players.c.name, players.c.guest, scores.c.xp)
    lines = lines.join_from(scores, players).where(*listed)
    in_order = lines.order_by(scores.c.xp.desc(), scores.c.player_id.desc())
    page = (await connection.execute(in_order.offset(paging.offset).limit(paging.size))).all()
    own = (await connection.execute(lines.where(players.c.id == viewer_id))).all()

    # One pass gives the total, and the ranks that the page cannot tell by itself.
    unranked = [row.xp for row in (*page[:1], *own)]
    ahead = [func.count().filter(scores.c.xp > xp) for xp in unranked]
    counting = select(func.count(), *ahead).join_from(scores, players).where(*listed)
    total, *counts = (await connection.execute(counting)).one()
    ranks = {xp: count + 1 for xp, count in zip(unranked, counts, strict=True)}
    for place, row in enumerate(page, start=paging.offset + 1):
        ranks.setdefault(row.xp, place)

    totals = await total_xp(connection, [row.id for row in (*page, *own)])
    shown = [
        SeasonLine(
            ranks[xp],
            PlayerName(player_id, name, guest),
            xp,
            experience_at(totals[player_id]).level,
        )
        for player_id, name, guest, xp in (*page, *own)
    ]
    present = month_at(now_ms)
    earliest = await connection.scalar(select(func.min(season_scores.c.month)))
    first = min(earliest or present, present)
    year, months_gone = divmod(_number_of(month) + 1, 12)
    return Season(
        month=month,
        ends_at=datetime(year, months_gone + 1, 1, tzinfo=UTC),
        over=month < present,
        months=[_month(each) for each in range(_number_of(present), _number_of(first) - 1, -1)],
        total=total,
        page=paging.page,
        page_size=paging.size,
        entries=shown[: len(page)],
        you=shown[-1] if own else None,
    )


def _number_of(month: str) -> int:
    return 12 * int(month[:4]) + int(month[5:]) - 1


def _month(number: int) -> str:
    return f"{number // 12}-{number % 12 + 1:02}"
