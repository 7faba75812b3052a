"""Processes for work that would stall the event loop. Threads would still hold the GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from minearena.game.levels import LEVELS, Size

Parameters = ParamSpec("Parameters")
Value = TypeVar("Value")

_LARGEST_LEVEL = LEVELS["evil"]


class Lane:
    """A pool that starts its processes on demand, and replaces them if one is killed."""

    def __init__(self, processes: int, niceness: int) -> None:
        self._new_pool = partial(
            ProcessPoolExecutor,
            processes,
            # A fork would inherit the listening socket and the database's connections.
            multiprocessing.get_context("spawn"),
            initializer=_prepare_worker,
            initargs=(niceness,),
        )
        self._pool = self._new_pool()

    async def run(
        self,
        job: Callable[Parameters, Value],
        *arguments: Parameters.args,
        **keywords: Parameters.kwargs,
    ) -> Value:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(job, *arguments, **keywords))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = self._new_pool()
            return await asyncio.wrap_future(self._pool.submit(job, *arguments, **keywords))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Workers:
    """Two lanes, so that a huge or dense board never holds up an ordinary one."""

    def __init__(self) -> None:
        self.quick = Lane(processes=1, niceness=0)
        self.slow = Lane(processes=2, niceness=10)

    def lane_for(self, size: Size) -> Lane:
        cells = size.width * size.height
        largest_cells = _LARGEST_LEVEL.width * _LARGEST_LEVEL.height
        no_denser = size.mines * largest_cells <= _LARGEST_LEVEL.mines * cells
        return self.quick if cells <= largest_cells and no_denser else self.slow

    def close(self) -> None:
        self.quick.close()
        self.slow.close()


def _prepare_worker(niceness: int) -> None:
    # Ctrl+C reaches the whole process group; the server decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
