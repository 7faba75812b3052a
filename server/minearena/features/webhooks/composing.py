"""Finds what a post is to say at the moment of sending.

So a post that has waited follows a deletion, a ban, a void result or a cancelled event.
"""

from datetime import date

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.features.clubs.membership import find_club
from minearena.features.leagues.reports import champions_of, day_digest
from minearena.features.tournaments.club_events import events_starting
from minearena.features.webhooks.addresses import ChatService
from minearena.features.webhooks.formats import Message
from minearena.features.webhooks.outcomes import Cause
from minearena.features.webhooks.planning import reminder_of
from minearena.features.webhooks.queue import Occasion
from minearena.features.webhooks.wording import Wording
from minearena.node.feature import Node


async def compose(
    node: Node, club_id: str, occasion: Occasion, service: ChatService
) -> Message | Cause:
    """The post, or why there is none."""
    async with node.database.snapshot() as connection:
        club = await find_club(connection, club_id)
        if club is None:
            return "cancelled"
        wording, now_ms = Wording(club, service, node.config.public_url), node.clock.now()
        match occasion.kind:
            case "digest":
                digest = await day_digest(connection, club_id, date.fromisoformat(occasion.subject))
                return wording.digest(digest) if digest else "no_results"
            case "champions":
                month = date.fromisoformat(occasion.subject)
                podium = await champions_of(connection, club_id, month, now_ms)
                return wording.champions(month, podium) if podium else "no_results"
            case "reminder":
                return await _reminder(connection, occasion, wording, now_ms)
            case "test":
                return wording.test()


async def _reminder(
    connection: AsyncConnection, occasion: Occasion, wording: Wording, now_ms: int
) -> Message | Cause:
    # It is cut to the second.
    starts_ms = occasion.stale_ms
    if now_ms >= starts_ms:
        return "stale"
    events = await events_starting(connection, starts_ms, starts_ms + 1000)
    event = next((event for event in events if reminder_of(event) == occasion), None)
    return wording.reminder(event, now_ms) if event else "cancelled"
