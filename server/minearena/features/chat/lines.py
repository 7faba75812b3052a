"""Stored lines of chat."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Row, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.engine.protocol.people import ChatLine
from minearena.features.chat.channels import TOURNAMENT_PREFIX, club_channel
from minearena.features.chat.tables import chat_lines
from minearena.features.tournaments.deleted import is_gone
from minearena.store.tables import players

HISTORY_LINES = 50

_LINES = select(chat_lines, players.c.name, players.c.guest, players.c.bot).join(players)


class Said(Struct):
    line: ChatLine
    # The ranked game of the line's room that its speaker was still playing.
    racing: str | None


async def insert_line(connection: AsyncConnection, said: Said) -> None:
    line = said.line
    row = {"id": line.id, "channel": line.channel, "text": line.text, "at_ms": line.at_ms}
    await connection.execute(
        insert(chat_lines), row | {"player_id": line.player, "racing": said.racing}
    )


async def find_line(connection: AsyncConnection, line_id: str) -> ChatLine | None:
    row = (await connection.execute(_LINES.where(chat_lines.c.id == line_id))).first()
    return _line_in(row) if row else None


async def delete_line(connection: AsyncConnection, line_id: str) -> str | None:
    """Gives the line's channel, if the line was still there."""
    removal = delete(chat_lines).where(chat_lines.c.id == line_id)
    channel: str | None = await connection.scalar(removal.returning(chat_lines.c.channel))
    return channel


async def recent_lines(
    connection: AsyncConnection, channel: str, wanted: Sequence[ColumnElement[bool]]
) -> list[ChatLine]:
    """The last few that meet every condition, the oldest first."""
    query = _LINES.where(chat_lines.c.channel == channel, *wanted)
    latest = query.order_by(chat_lines.c.number.desc()).limit(HISTORY_LINES)
    return [_line_in(row) for row in await connection.execute(latest)][::-1]


async def forget_player(connection: AsyncConnection, player_id: str) -> None:
    await connection.execute(delete(chat_lines).where(chat_lines.c.player_id == player_id))


async def forget_club(connection: AsyncConnection, club_id: str) -> None:
    """With the chat of its tournaments, which an earlier hook has deleted."""
    await connection.execute(delete(chat_lines).filter_by(channel=club_channel(club_id)))
    channel = chat_lines.c.channel
    tournament_id = func.substr(channel, len(TOURNAMENT_PREFIX) + 1)
    orphans = channel.startswith(TOURNAMENT_PREFIX) & is_gone(tournament_id)
    await connection.execute(delete(chat_lines).where(orphans))


def _line_in(row: Row[Any]) -> ChatLine:
    speaker = (row.player_id, row.name, row.guest)
    return ChatLine(row.id, row.channel, *speaker, row.text, row.at_ms, row.bot)
