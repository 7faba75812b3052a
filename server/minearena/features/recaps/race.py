"""Joins attempts that were played at different times into the replay of one race.

Worker processes run this, so it keeps clear of the web and SQL libraries.
"""

import gzip
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from minearena.engine.match.commands import unpack_log
from minearena.engine.match.modes import new_match
from minearena.engine.match.replay import Replay, Start, Step, replay_of
from minearena.engine.protocol.outgoing import PlayerName, SettingsView
from minearena.features.recaps.lead_changes import RaceMoment, moments_of


class RecapFacts(Struct):
    settings: SettingsView
    players: list[PlayerName]


class RecapStory(Struct):
    moments: list[RaceMoment]


def encode_race(facts: RecapFacts, starts: Sequence[Start], compress: bool, *logs: bytes) -> bytes:
    """Each attempt is a game of one seat, with its packed log."""
    attempts = [
        replay_of(new_match(*start), unpack_log(log))
        for start, log in zip(starts, logs, strict=True)
    ]
    race = side_by_side(attempts)
    size = starts[0].settings.size
    story = RecapStory(moments_of(race, size.width * size.height - size.mines))
    body = msgspec.json.encode(asdict(facts) | asdict(race) | asdict(story))
    return gzip.compress(body, compresslevel=3) if compress else body


def side_by_side(attempts: Sequence[Replay]) -> Replay:
    """The race ends with its last click, since one who gave up may have waited for hours."""
    steps = [_reseated(step, seat) for seat, each in enumerate(attempts) for step in each.steps]
    duration_ms = max((step.time_ms for step in steps if step.click), default=0)
    for step in steps:
        step.time_ms = min(step.time_ms, duration_ms)
    return replace(
        attempts[0],
        one_board=False,
        statuses=[replace(each.statuses[0], seat=seat) for seat, each in enumerate(attempts)],
        steps=sorted(steps, key=lambda step: step.time_ms),
        duration_ms=duration_ms,
    )


def _reseated(step: Step, seat: int) -> Step:
    return replace(
        step,
        click=step.click and replace(step.click, seat=seat),
        statuses=[replace(status, seat=seat) for status in step.statuses],
        hint=None if step.hint is None else seat,
    )
