"""Queues the posts that have fallen due. Every node does, and the queue's key keeps one of each.

Only the latest day and month are ever looked at, so downtime is followed by no flood.
"""

from sqlalchemy import ColumnElement, exists, func, select

from minearena.common.periods import DAY_MS
from minearena.features.dailies.schedule import ONE_DAY, OVERTIME_MS, closes_ms, day_at
from minearena.features.leagues.months import finishes_ms, last_finished
from minearena.features.tournaments.club_events import ClubEvent, events_starting
from minearena.features.webhooks import queue
from minearena.features.webhooks.queue import MINUTE_MS, WANTED_SINCE, Occasion
from minearena.features.webhooks.tables import webhook_posts as posts
from minearena.features.webhooks.tables import webhooks
from minearena.store.database import Database

# After the boards close, so that the games which ran to the very end have been stored.
DELAY_MS = MINUTE_MS
DIGEST_FRESH_MS = DAY_MS
CHAMPIONS_FRESH_MS = 7 * DAY_MS
REMINDER_LEAD_MS = 15 * MINUTE_MS
MAX_REMINDERS_A_DAY = 24
# In one transaction, which on SQLite holds up the moves of every game.
BATCH = 100


async def plan(database: Database, now_ms: int) -> None:
    async with database.read() as connection:
        if not await connection.scalar(select(exists().select_from(webhooks))):
            return
        events = await events_starting(connection, now_ms, now_ms + REMINDER_LEAD_MS)
        has_old = await connection.scalar(select(exists().where(queue.is_old(now_ms))))

    for event in events:
        has_room = _reminders_since(now_ms - DAY_MS) < MAX_REMINDERS_A_DAY
        wanted = WANTED_SINCE["reminder"].is_not(None) & (webhooks.c.club_id == event.club_id)
        await _queue_for(database, wanted & has_room, reminder_of(event), now_ms)

    for occasion, closed_ms in _latest_closed(now_ms - DELAY_MS):
        if now_ms < occasion.stale_ms:
            await _queue_for(database, WANTED_SINCE[occasion.kind] <= closed_ms, occasion, now_ms)

    if has_old:
        async with database.write() as connection:
            await queue.drop_old(connection, now_ms)


def reminder_of(event: ClubEvent) -> Occasion:
    """An event that is moved gets another."""
    return Occasion("reminder", f"{event.id} {event.starts_ms}", event.starts_ms)


def _latest_closed(by_ms: int) -> list[tuple[Occasion, int]]:
    """The last day and the last month, each with the time at which it closed."""
    day, month = day_at(by_ms - OVERTIME_MS) - ONE_DAY, last_finished(by_ms)
    day_ms, month_ms = closes_ms(day), finishes_ms(month)
    return [
        (Occasion("digest", str(day), day_ms + DIGEST_FRESH_MS), day_ms),
        (Occasion("champions", str(month), month_ms + CHAMPIONS_FRESH_MS), month_ms),
    ]


async def _queue_for(
    database: Database, wanted: ColumnElement[bool], occasion: Occasion, now_ms: int
) -> None:
    has_it = exists().where(posts.c.club_id == webhooks.c.club_id, queue.is_about(occasion))
    lacking = select(webhooks.c.club_id).where(wanted, ~has_it).limit(BATCH)
    async with database.read() as connection:
        is_needed = await connection.scalar(lacking) is not None
    while is_needed:
        async with database.write() as connection:
            # One that is locked is another node's to do, or is left for the next round.
            locking = lacking.with_for_update(of=webhooks, skip_locked=True)
            club_ids = list(await connection.scalars(locking))
            await queue.add(connection, club_ids, occasion, now_ms)
        is_needed = len(club_ids) == BATCH


def _reminders_since(since_ms: int) -> ColumnElement[int]:
    own = (posts.c.club_id == webhooks.c.club_id) & (posts.c.kind == "reminder")
    return select(func.count()).where(own, posts.c.queued_ms > since_ms).scalar_subquery()
