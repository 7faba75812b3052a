"""A finished game cut down for a broadcast: the leaders' boards, and the moments worth telling.

Worker processes run this, so it keeps clear of the web and SQL libraries.
"""

import gzip
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from minearena.engine.match.base import Match
from minearena.engine.match.commands import unpack_log
from minearena.engine.match.replay import Replay, Step, replay_of
from minearena.engine.protocol.outgoing import PlayerName, SettingsView
from minearena.features.recaps.lead_changes import moments_of
from minearena.features.reviews.turning_point import Progress, turning_point

MOST_BOARDS = 4
# Of each kind, since a replay lasts only seconds.
MOST_TOLD = 2


class Highlight(Struct, omit_defaults=True):
    kind: Literal["lead", "mistake", "passed", "slipped", "resigned", "cleared"]
    time_ms: int
    seat: int
    rival: int | None = None


class HighlightFacts(Struct):
    settings: SettingsView
    players: list[PlayerName]
    void: bool


class HighlightStory(Struct):
    seats: list[int]
    highlights: list[Highlight]


def encode_highlights(match: Match, log: bytes, facts: HighlightFacts, compress: bool) -> bytes:
    replay = replay_of(match, unpack_log(log))
    ranked = [contestant.seat for contestant in match.ranks()]
    seats = sorted(ranked if match.one_board else ranked[:MOST_BOARDS])
    steps = [kept for step in replay.steps if (kept := _as_seen_by(step, seats))]
    replay = replace(replay, steps=steps, common=[])
    story = HighlightStory(seats, [] if facts.void else _highlights(match, replay))
    body = msgspec.json.encode(asdict(facts) | asdict(replay) | asdict(story))
    return gzip.compress(body, compresslevel=3) if compress else body


def _as_seen_by(step: Step, seats: Sequence[int]) -> Step | None:
    statuses = [status for status in step.statuses if status.seat in seats]
    if step.click and step.click.seat in seats:
        return replace(step, statuses=statuses)
    return Step(step.time_ms, statuses=statuses) if statuses else None


def _highlights(match: Match, replay: Replay) -> list[Highlight]:
    """`match` is over. At any one time, a turning point is all that is told."""
    history = list(_progress(replay))
    mistakes = [Highlight("mistake", each.time_ms, each.seat) for each in history if each.mistake]
    told = mistakes[:MOST_TOLD]
    if match.one_board or not match.classic:
        return told
    size = match.settings.size
    moments = moments_of(replay, size.width * size.height - size.mines)
    changes = [moment for moment in moments if moment.overtaken is not None]
    told += [
        Highlight("lead", one.time_ms, one.seat, one.overtaken) for one in changes[-MOST_TOLD:]
    ]
    if point := turning_point(match, history, replay.statuses[0].opened):
        turn = Highlight("passed", point.time_ms, point.winner, point.rival)
        if point.cause != "pace":
            turn.kind = "slipped" if point.cause == "mistake" else "resigned"
        told = [*(each for each in told if each.time_ms != turn.time_ms), turn]
    first = next(iter(match.ranks()))
    if first.state == "cleared":
        time_ms = max((each.time_ms for each in history if each.seat == first.seat), default=0)
        told.append(Highlight("cleared", time_ms, first.seat))
    return sorted(told, key=lambda each: each.time_ms)


def _progress(replay: Replay) -> Iterator[Progress]:
    for index, step in enumerate(replay.steps):
        for status in step.statuses:
            if step.click and step.click.seat == status.seat:
                mistake = step.refused or any(value == "mine" for _, _, value in step.cells)
                yield Progress(index, step.time_ms, status.seat, status.opened, mistake)
