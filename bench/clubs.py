"""Times the pages of a 1,000-member club with a full month, alone and among ten times the results.

The club has a handicap, dropped days, members online, and tournaments and sealed races to come.
"""

import argparse
import asyncio
import os
import platform
import random
import statistics
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import httpx
from sqlalchemy import func, select, text, update
from websockets.asyncio.client import connect

from bench import played_games
from bench.club_population import found_full_club
from bench.leaderboards import BASELINE, Probe, Timings, time_probes
from bench.serving import scratch_database, server_on
from minearena.common.clock import Clock
from minearena.common.identifiers import new_id
from minearena.common.tasks import Tasks
from minearena.common.tuning import collect_garbage_when_memory_grows
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.clubs.roster import MAX_MEMBERS
from minearena.features.dailies.schedule import CHALLENGES, day_at
from minearena.features.dailies.tables import daily_attempts
from minearena.features.leagues import spells
from minearena.features.leagues.league import League
from minearena.features.leagues.months import month_at
from minearena.store.database import Database
from tests.support.services import Postgres

MOST_TIMES_BASELINE = 5
# Two runs on the same data differ by up to this much at p95.
MOST_GROWTH = 1.2
LONGEST_TURN_MS = 50
ONLINE = 50
COMING = 3
SAMPLES = 50


class TimedClub(NamedTuple):
    database: Database
    id: str
    members: list[str]
    # Of members from all over the table. The owner's is the first.
    tokens: list[str]

    @property
    def probes(self) -> list[Probe]:
        return [
            Probe(BASELINE, "/me", self.tokens, "player"),
            Probe("the club's page", f"/clubs/{self.id}/today", self.tokens, "standings"),
            Probe("the league", f"/clubs/{self.id}/league", self.tokens, "standings"),
        ]


async def fill(database: Database, clubs: int) -> TimedClub:
    """All the clubs play the same dailies. Gives the last."""
    now_ms = Clock().now()
    for _ in range(clubs):
        async with database.write() as connection:
            club = await found_full_club(connection, now_ms)
    async with database.read() as connection:
        print(f"  {await connection.scalar(select(func.count(daily_attempts.c.day))):,} results")
    if database.is_postgres:
        async with database.read() as connection:
            await connection.execute(text("VACUUM ANALYZE"))
            await connection.execute(text("CHECKPOINT"))
    return TimedClub(database, club.id, club.members, [login.token for login in club.logins])


@asynccontextmanager
async def lively(club: TimedClub) -> AsyncIterator[int]:
    """Gives the port of a server on which the club has things to come and members online."""
    async with AsyncExitStack() as stack:
        port = await stack.enter_async_context(server_on(club.database))
        logins = [{"Authorization": f"Bearer {token}"} for token in club.tokens]
        address = f"http://127.0.0.1:{port}/api/v1"
        async with httpx.AsyncClient(base_url=address, headers=logins[0], trust_env=False) as http:
            starts_at = (datetime.now(UTC) + timedelta(days=1)).isoformat()
            arena = {"title": "Friday", "format": "arena", "starts_at": starts_at, "club": club.id}
            for _ in range(COMING):
                (await http.post("/tournaments", json=arena)).raise_for_status()
                (await http.post("/sealed", json={"club": club.id})).raise_for_status()
        for login in logins[:ONLINE]:
            socket = connect(f"ws://127.0.0.1:{port}/ws/v1", additional_headers=login, proxy=None)
            await stack.enter_async_context(socket)
        yield port


async def store_a_result(club: TimedClub, chance: random.Random) -> None:
    """Gives a member a new time today, from outside the server, as another node would."""
    member, now_ms = chance.choice(club.members), Clock().now()
    its = {"player_id": member, "day": day_at(now_ms), "challenge": chance.choice(CHALLENGES)}
    change = (
        update(daily_attempts).filter_by(**its).values(time_ms=chance.randrange(10_000, 90_000))
    )
    async with club.database.write() as connection:
        await connection.execute(change)
        await spells.note_change(connection, [member], now_ms, amends=False)


async def keep_storing(club: TimedClub, per_second: float) -> None:
    chance = random.Random(1)
    while True:
        await store_a_result(club, chance)
        await asyncio.sleep(1 / per_second)


def print_timings(title: str, small: Timings, large: Timings) -> bool:
    """True if the targets are met."""
    print(f"  {title + ': median / p95, ms':<44}{'small':>12}{'large':>12}  growth  to baseline")
    is_met = True
    for name, timing in large.items():
        pairs = [f"{run.median_ms:.1f} / {run.p95_ms:.1f}" for run in (small[name], timing)]
        growth = timing.p95_ms / small[name].p95_ms
        ratio = max(run[name].p95_ms / run[BASELINE].p95_ms for run in (small, large))
        print(f"    {name:<42}{pairs[0]:>12}{pairs[1]:>12}{growth:8.2f}{ratio:8.1f}")
        is_met &= name == BASELINE or (ratio <= MOST_TIMES_BASELINE and growth <= MOST_GROWTH)
    return is_met


async def time_counting(club: TimedClub) -> bool:
    """In this process. True if a cold count never holds the event loop for too long."""
    turns_ms = []

    async def watch_turns() -> None:
        while True:
            began_s = time.thread_time()
            await asyncio.sleep(0)
            turns_ms.append((time.thread_time() - began_s) * 1000)

    month, tasks = month_at(Clock().now()), Tasks()
    league = League(club.database.read, club.id, month)
    # As a node does.
    tasks.start(collect_garbage_when_memory_grows(lambda: MAX_MEMBERS))
    began_s = time.perf_counter()
    await league.catch_up()
    cold_s = time.perf_counter() - began_s
    # In a count of its own, since a loop that never rests starves SQLite's thread.
    tasks.start(watch_turns())
    await League(club.database.read, club.id, month).catch_up()
    await tasks.stop()
    print(f"  a cold count takes {cold_s:.1f} s, in turns of at most {max(turns_ms):.0f} ms of CPU")
    chance, times_ms = random.Random(2), []
    for _ in range(SAMPLES):
        await store_a_result(club, chance)
        began_s = time.perf_counter()
        await league.catch_up()
        times_ms.append((time.perf_counter() - began_s) * 1000)
    print(f"  the first request after a result waits {statistics.median(times_ms):.1f} ms longer")
    return max(turns_ms) <= LONGEST_TURN_MS


async def time_storing(club: TimedClub) -> None:
    now_ms, shares = Clock().now(), []
    for member in club.members[:SAMPLES]:
        seated = [PlayerName(member, "Member", guest=False)]
        game = played_games.play(played_games.KINDS[0], seated, new_id(), now_ms)
        async with club.database.write() as connection:
            began_s = time.perf_counter()
            await played_games.store(connection, [game])
            stored_s = time.perf_counter()
            await spells.note_change(connection, [member], now_ms, amends=False)
            shares.append((time.perf_counter() - stored_s) / (stored_s - began_s))
    print(f"  telling the league adds {statistics.median(shares):.0%} to storing a game")


async def report(postgres_url: str | None, arguments: argparse.Namespace) -> bool:
    print("PostgreSQL" if postgres_url else "SQLite")
    async with AsyncExitStack() as stack:
        clubs = [
            await fill(await stack.enter_async_context(scratch_database(postgres_url)), count)
            for count in (1, arguments.times)
        ]
        probes = {await stack.enter_async_context(lively(club)): club.probes for club in clubs}
        quiet = await asyncio.to_thread(time_probes, probes, arguments.rounds)
        tasks = Tasks()
        stack.push_async_callback(tasks.stop)
        for club in clubs:
            tasks.start(keep_storing(club, arguments.results))
        busy = await asyncio.to_thread(time_probes, probes, arguments.rounds)
        await tasks.stop()
        targets_met = [
            print_timings("no new results", *quiet),
            print_timings(f"{arguments.results:g} results a second", *busy),
            await time_counting(clubs[-1]),
        ]
        await time_storing(clubs[-1])
    print(f"  load average after the requests: {os.getloadavg()[0]:.1f}")
    return all(targets_met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["sqlite", "postgres"], help="default: both")
    parser.add_argument("--times", type=int, default=10, help="the larger set's multiple")
    parser.add_argument("--rounds", type=int, default=1000, help="requests to each route")
    # At this rate, all of the club's results of a day would arrive within 70 minutes.
    parser.add_argument("--results", type=float, default=1, help="arriving in a second")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    with ExitStack() as services:
        urls: list[str | None] = [] if arguments.only == "postgres" else [None]
        if arguments.only != "sqlite":
            urls.append(services.enter_context(Postgres()).url)
        targets_met = [asyncio.run(report(url, arguments)) for url in urls]
    if not all(targets_met):
        sys.exit(
            f"A route took more than {MOST_TIMES_BASELINE} times as long as /me or grew with the "
            f"server, or a count held the event loop for over {LONGEST_TURN_MS} ms."
        )


if __name__ == "__main__":
    main()
