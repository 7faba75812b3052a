"""Sends every kind of message and request at its largest, and prints a bystander's longest waits.

It needs Linux, where each load can come from a loopback address of its own.
"""

import argparse
import asyncio
import sys
import time
from collections import deque
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from uvicorn.loops.auto import auto_loop_factory

from bench.bystander import world
from bench.bystander.connection_loads import CONNECTION_LOADS
from bench.bystander.load import Load, Run
from bench.bystander.message_loads import MESSAGE_LOADS
from bench.bystander.request_loads import REQUEST_LOADS
from bench.bystander.scene import Scene, open_scene, running
from bench.bystander.wire import Tally
from bench.serving import scratch_database
from minearena.common.tuning import allow_many_sockets

# Each of these files adds its routes' loads to `REQUEST_LOADS`.
for _file in sorted(Path(__file__).parent.glob("features/[a-z]*.py")):
    import_module(f"bench.bystander.features.{_file.stem}")

LOADS = [*CONNECTION_LOADS, *MESSAGE_LOADS, *REQUEST_LOADS]
TARGETS_S = {"turn": 0.05, "move": 0.3, "board": 0.3}
QUIET_S = 3
# For the bystander's last answers, after a load has ended.
PATIENCE_S = 30


class Outcome(NamedTuple):
    longest_s: dict[str, float]
    # Where the longest turn spent the most.
    place: str
    tally: Tally
    failure: str

    @property
    def misses(self) -> list[str]:
        return [kind for kind, most_s in TARGETS_S.items() if self.longest_s[kind] > most_s]


async def measure(scene: Scene, load: Load, seconds: float) -> Outcome:
    run, failure = Run(scene, seconds), ""
    try:
        await load.run(run)
    except RuntimeError as error:
        failure = str(error)
    finally:
        run.close()
    if not await scene.hear_from_all(PATIENCE_S):
        failure = "The bystander's game was interrupted."
    elif not run.tally.accepted:
        failure = failure or "Nothing was accepted."
    readings = [one for one in scene.readings if one.ended_s > run.began_s > 0]
    scene.readings.clear()
    longest = {one.kind: one for one in sorted(readings, key=lambda one: one.seconds)}
    seconds_of = {kind: longest[kind].seconds if kind in longest else 0 for kind in TARGETS_S}
    return Outcome(
        seconds_of, longest["turn"].place if "turn" in longest else "", run.tally, failure
    )


async def _stay_quiet(run: Run) -> None:
    await run.begin()
    await asyncio.sleep(QUIET_S)


def describe(name: str, outcome: Outcome, quiet: Outcome) -> str:
    waits = []
    for kind, seconds in outcome.longest_s.items():
        mark = "!" if kind in outcome.misses else " "
        waits.append(f"{seconds * 1000:5.0f} {seconds / quiet.longest_s[kind]:5.1f}x{mark}")
    tally = outcome.tally
    notes = [f"{number} {code}" for code, number in (+tally.refused).most_common(3)]
    notes += [f"held in {outcome.place}"] if "turn" in outcome.misses else []
    notes += [f"FAILED: {outcome.failure}"] if outcome.failure else []
    counts = f"{tally.accepted:8} {tally.refused.total():7} {max(0, tally.unanswered):6}"
    return f"{name:48} {' '.join(waits)} {counts}  {'; '.join(notes)}".rstrip()


async def benchmark(loads: Sequence[Load], seconds: float, clock: str) -> bool:
    """Whether every load did its work."""
    began_s, waiting, outcomes = time.monotonic(), deque(loads), []
    async with running("metered_server") as servers, scratch_database(None) as database:
        built = await world.build(database)
        await database.close()
        print("The longest of each, in ms and as a ratio to a quiet server. ! misses its target.")
        print(
            f"{'':48} {'turn (CPU)':>12}  {'move':>12}  {'new board':>12}  accepted refused undone"
        )
        quiet, original = None, Path(str(database.url.database))
        while waiting:
            async with open_scene(servers, built, original, clock) as scene:
                if quiet is None:
                    await scene.is_calm()
                    quiet = (await measure(scene, Load("", "", _stay_quiet), 0))._replace(
                        failure=""
                    )
                    print(describe("quiet", quiet, quiet))
                while waiting:
                    load = waiting.popleft()
                    outcomes.append(outcome := await measure(scene, load, seconds))
                    print(describe(load.name, outcome, quiet), flush=True)
                    # No load is to be blamed for what the one before has left.
                    if load.spoils_the_world or scene.interrupted or not await scene.is_calm():
                        break
    missed = sum(bool(outcome.misses) for outcome in outcomes)
    print(
        f"{missed} of {len(outcomes)} loads missed a target, in {time.monotonic() - began_s:.0f} s."
    )
    return not any(outcome.failure for outcome in outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.bystander", description=__doc__)
    parser.add_argument("names", nargs="*", help="only the loads whose names hold one of these")
    parser.add_argument("--list", action="store_true", help="print the loads' names")
    parser.add_argument("--seconds", type=float, default=0.5, help="how long each load sends")
    parser.add_argument(
        "--clock",
        choices=("wall", "cpu"),
        default="wall",
        help="cpu times the waits by the CPU of the server's loop, for a machine that is busy",
    )
    arguments = parser.parse_args()
    for name in arguments.names:
        if not any(name in load.name for load in LOADS):
            parser.error(f"no load's name holds {name!r}; --list prints them")
    loads = [load for load in LOADS if any(name in load.name for name in arguments.names or [""])]
    if arguments.list:
        print(*(load.name for load in loads), sep="\n")
        return
    allow_many_sockets()
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        sys.exit(not runner.run(benchmark(loads, arguments.seconds, arguments.clock)))


if __name__ == "__main__":
    main()
