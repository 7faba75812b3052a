"""What the About page says: the operator's own text, and a few figures."""

import re
from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.periods import moment
from minearena.common.text import counted
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.hosting.members import IS_MEMBER
from minearena.features.hosting.tables import about_text
from minearena.features.moderation.appointments import moderators
from minearena.store.tables import games, players
from minearena.store.upserts import overwrite

MAX_TEXT_LENGTH = 3000

# Control characters but the line break, halves of characters, and what turns text around.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Census(Struct):
    moderators: list[PlayerName]
    players: int
    games: int
    # When the earliest of today's players came.
    since: datetime | None


async def read_text(connection: AsyncConnection) -> str:
    return await connection.scalar(select(about_text.c.text)) or ""


async def write_text(connection: AsyncConnection, text: str) -> str:
    """Gives the text as it is kept."""
    lines = (_UNPRINTABLE.sub(" ", line).rstrip() for line in text.splitlines())
    clean = "\n".join(lines).strip()
    if len(clean) > MAX_TEXT_LENGTH:
        message = counted("The text may have at most {count} characters.", count=MAX_TEXT_LENGTH)
        raise RefusalError("bad_request", message)
    await overwrite(connection, about_text, [{"id": 1, "text": clean}])
    return clean


async def take_census(connection: AsyncConnection) -> Census:
    """It reads every player and every game."""
    members = select(func.count(players.c.id), func.min(players.c.created_ms)).where(IS_MEMBER)
    count, since_ms = (await connection.execute(members)).one()
    finished = select(func.count(games.c.finished_ms))
    return Census(
        moderators=await moderators(connection),
        players=count,
        games=(await connection.execute(finished)).scalar_one(),
        since=moment(since_ms) if count else None,
    )
