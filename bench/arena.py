"""How long the server's event loop stalls while a 1,000-player arena is paired, and paired again.

The baseline is the same crowd going through the quick-match queue. The server runs in this
process, on PostgreSQL and Redis, and the players' sockets in another.
"""

import argparse
import asyncio
import gc
import json
import sys
import time
from contextlib import closing
from typing import NamedTuple

import uvloop

from bench.serving import scratch_database
from minearena.app import Server, serving
from minearena.common.clock import Clock
from minearena.common.tuning import allow_many_sockets, collect_garbage_rarely
from minearena.common.workers import Workers
from minearena.engine.protocol.incoming import BoardRequest
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.tournaments import entries, hourly, records
from minearena.features.tournaments.model import Entrant
from minearena.features.tournaments.proposal import game_settings
from minearena.features.tournaments.service import Tournaments
from minearena.node.config import Config
from minearena.store.players import create_guest, issue_token
from tests.support.services import Postgres, Redis

MAX_STALL_MS = 50
BEAT_S = 0.002
LIMIT_S = 100


class Reading(NamedTuple):
    players: int
    seconds: float
    # The longest gap between two beats: by the wall clock, and in this thread's own CPU time.
    stall_ms: float
    cpu_stall_ms: float


async def watch_stalls(gaps_s: list[tuple[float, float]]) -> None:
    while True:
        wall_s, cpu_s = time.perf_counter(), time.thread_time()
        await asyncio.sleep(BEAT_S)
        gaps_s.append((time.perf_counter() - wall_s - BEAT_S, time.thread_time() - cpu_s))


async def prepare(server: Server, players: int) -> tuple[str, list[str]]:
    """An arena that has yet to start, and its entrants' tokens."""
    now_ms = server.node.clock.now()
    tournament = hourly.next_arena(now_ms + hourly.EVERY_MS)
    tournament.regular_ms = None
    tournament.settings = game_settings(BoardRequest(level="beginner"), "arena", public=True)
    tokens = []
    async with server.node.database.write() as connection:
        await records.add_tournament(connection, tournament)
        for number in range(players):
            player = await create_guest(connection, f"Player {number}", now_ms)
            tokens.append(await issue_token(connection, player.id, now_ms))
            await records.add_entrant(connection, tournament, Entrant(player.id, number + 1))
    return tournament.id, tokens


async def measure(server: Server, players: int, *, by_queue: bool) -> Reading:
    tournament_id, tokens = await prepare(server, players)
    attend = {"type": "attend", "tournament": tournament_id}
    request = {"type": "queue", "level": "beginner"} if by_queue else attend
    orders = {"port": server.config.port, "tokens": tokens, "request": request, "limit_s": LIMIT_S}
    pipe = asyncio.subprocess.PIPE
    crowd = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bench.arena_crowd", stdin=pipe, stdout=pipe
    )
    assert crowd.stdin is not None
    assert crowd.stdout is not None
    crowd.stdin.write(json.dumps(orders).encode() + b"\n")
    await crowd.stdout.readline()
    gaps_s: list[tuple[float, float]] = []
    watching = asyncio.create_task(watch_stalls(gaps_s))
    begun_s = time.monotonic()
    crowd.stdin.write(b"go\n")
    await crowd.stdout.readline()
    if not by_queue:
        anyone = PlayerName("", "", guest=True)
        async with server.services[Tournaments].changing(tournament_id, anyone) as held:
            await entries.start_now(*held, server.node.clock.now())
    paired = int(await crowd.stdout.readline())
    seconds = time.monotonic() - begun_s
    watching.cancel()
    crowd.stdin.close()
    await crowd.wait()
    wall_s, cpu_s = zip(*gaps_s, strict=True)
    return Reading(paired, seconds, 1000 * max(wall_s), 1000 * max(cpu_s))


async def run(postgres_url: str, redis_url: str, players: int, *, by_queue: bool) -> Reading:
    with closing(Workers()) as workers:
        async with scratch_database(postgres_url) as database:
            config = Config(database.url, port=0, redis_url=redis_url, address_limits=False)
            async with serving(config, Clock(), workers) as server:
                gc.collect()
                collect_garbage_rarely()
                return await measure(server, players, by_queue=by_queue)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="an even number")
    players = parser.parse_args().players
    allow_many_sockets()
    with Postgres(fsync=True) as postgres, Redis() as redis:
        readings = {}
        for name in ("arena", "queue"):
            work = run(postgres.url, redis.url, players, by_queue=name == "queue")
            reading = readings[name] = uvloop.run(work)
            print(
                f"{name}: {reading.players} players paired twice in {reading.seconds:.0f} s;"
                f" longest stall {reading.stall_ms:.0f} ms, {reading.cpu_stall_ms:.0f} ms of CPU",
                flush=True,
            )
    arena, queue = readings["arena"], readings["queue"]
    print(f"longest stall, against the queue: {arena.stall_ms / queue.stall_ms:.2f}")
    if arena.players < players or arena.stall_ms > MAX_STALL_MS:
        sys.exit(f"Target missed: everyone paired twice, with no stall over {MAX_STALL_MS} ms.")


if __name__ == "__main__":
    main()
