"""What the server's and the bystander's processes print, a line for each reading."""

import os
from typing import NamedTuple

import msgspec


class Reading(NamedTuple):
    kind: str
    # On the monotonic clock, which all processes share.
    ended_s: float
    seconds: float
    place: str = ""


def report(kind: str, ended_s: float, seconds: float, place: str = "") -> None:
    try:
        # In one write, since other threads and processes print to the same pipe.
        os.write(1, msgspec.json.encode(Reading(kind, ended_s, seconds, place)) + b"\n")
    except BrokenPipeError:
        # The benchmark was killed, and nothing else would end this process.
        os._exit(1)


def read(line: bytes) -> Reading:
    return msgspec.json.decode(line, type=Reading)
