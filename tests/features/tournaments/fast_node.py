"""A node in a process of its own, to be killed, whose clock runs fast. All nodes agree on it."""

import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path

from uvicorn.loops.auto import auto_loop_factory

from minearena.app import serving
from minearena.common import tuning
from minearena.common.clock import Clock, Timeline
from minearena.common.workers import Workers
from minearena.node.config import Config
from minearena.store.database import read_database_url

SPEED = 8


class FastTimeline(Timeline):
    def __init__(self, origin_s):
        self._origin_s = origin_s

    def now(self):
        return int((self._origin_s + (time.time() - self._origin_s) * SPEED) * 1000)

    def call_at(self, when_ms, callback):
        delay_s = (when_ms - self.now()) / 1000 / SPEED
        return asyncio.get_running_loop().call_later(delay_s, callback)


class FastClock(FastTimeline, Clock):
    def __init__(self, origin_s):
        super().__init__(origin_s)
        self.steady = FastTimeline(origin_s)


async def launch(database_url, redis_url, origin_s):
    # Not with -m, or each of the node's worker processes would import the whole server again.
    program = f"from {__name__} import main; main()"
    return await asyncio.create_subprocess_exec(
        *[sys.executable, "-c", program, database_url, redis_url, str(origin_s)],
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    )


async def serve(database_url, redis_url, origin_s):
    config = Config(
        read_database_url(database_url), port=0, redis_url=redis_url, address_limits=False
    )
    with closing(Workers()) as workers:
        async with serving(config, FastClock(float(origin_s)), workers) as server:
            tuning.collect_garbage_rarely()
            sys.stdout.write(f"http://127.0.0.1:{server.config.port}\n")
            sys.stdout.flush()
            await asyncio.Event().wait()


def main():
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(serve(*sys.argv[1:]))
