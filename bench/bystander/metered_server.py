"""`minearena`, which also reports the CPU that its main thread spends in each turn of the loop.

Unlike a wait on the wall clock, that figure stays true on a busy machine. Importing is most of a
server's start, so this process does it once, and forks a server for each URL that it reads.
"""

import asyncio
import gc
import importlib
import os
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import FrameType

import minearena
from bench.bystander.readings import report
from minearena.cli.main import main

TICK_S = 0.001
SAMPLE_S = 0.005
REPORT_S = 0.05
_PACKAGE = str(Path(minearena.__file__).parent)


class Meter:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._places: Counter[str] = Counter()
        self._turn_began_s = self._reported_s = self._collection_began_s = 0.0
        self._longest = (0.0, "")

    def sample(self, _signal: int, frame: FrameType | None) -> None:
        if self._loop is None:
            with suppress(RuntimeError):
                self._loop = asyncio.get_running_loop()
                self._loop.call_soon_threadsafe(self._tick)
        while frame is not None and not frame.f_code.co_filename.startswith(_PACKAGE):
            frame = frame.f_back
        if frame is not None:
            file = Path(frame.f_code.co_filename).relative_to(_PACKAGE)
            self._places[f"{file}:{frame.f_code.co_name}"] += 1

    def note_collection(self, phase: str, _details: object) -> None:
        if phase == "start":
            self._collection_began_s = time.thread_time()
        elif samples := int((time.thread_time() - self._collection_began_s) / SAMPLE_S):
            self._places["the garbage collector"] += samples

    def _tick(self) -> None:
        """A timer fires between any two turns that are longer than its period."""
        spent_s = time.thread_time() - self._turn_began_s
        places, self._places = self._places, Counter()
        if spent_s > self._longest[0]:
            self._longest = (spent_s, max(places, key=places.__getitem__, default=""))
        if time.monotonic() > self._reported_s + REPORT_S:
            report("turn", time.monotonic(), *self._longest)
            self._reported_s, self._longest = time.monotonic(), (0.0, "")
        self._turn_began_s = time.thread_time()
        asyncio.get_running_loop().call_later(TICK_S, self._tick)


def serve(webhook_origin: str, database_url: str) -> None:
    print(f"The server is process {os.getpid()}", flush=True)
    meter = Meter()
    gc.callbacks.append(meter.note_collection)
    signal.signal(signal.SIGPROF, meter.sample)
    signal.setitimer(signal.ITIMER_PROF, SAMPLE_S, SAMPLE_S)
    flags = ["--database-url", database_url, "--webhook-origins", webhook_origin]
    main(["serve", "--port", "0", *flags])


if __name__ == "__main__":
    # Not at the top, which each worker process runs too.
    importlib.import_module("minearena.cli.serve")
    importlib.import_module("minearena.web.client_files").load_client()
    for line in sys.stdin:
        if os.fork() == 0:
            serve(*line.strip().split(" ", 1))
            os._exit(1)
        os.wait()
        print("The server has ended", flush=True)
