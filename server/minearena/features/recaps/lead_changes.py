"""Who led a race when, told without the to and fro of a near tie."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from minearena.engine.match.replay import Replay

# A lead is told if it lasts this share of the race, and grows to this share of the safe cells.
LEAST_TIME_SHARE = 0.05
LEAST_CELLS_SHARE = 0.03
SHORTEST_LEAD_MS = 1000
SMALLEST_LEAD = 2


class RaceMoment(Struct, omit_defaults=True):
    kind: Literal["lead", "win"]
    time_ms: int
    seat: int
    # Who had led until then, and whether a mistake had them frozen or out.
    overtaken: int | None = None
    after_mistake: bool = False


class _Frame(NamedTuple):
    """The race from one time until the next frame's."""

    time_ms: int
    opened: list[int]
    # By seat: until when a mistake stops them.
    stopped_until_ms: list[float]
    winner: int | None

    def lead_of(self, seat: int, over: int | None) -> int:
        """Over the next best, if nobody has led yet."""
        others = self.opened[:seat] + self.opened[seat + 1 :]
        return self.opened[seat] - (max(others) if over is None else self.opened[over])


def moments_of(race: Replay, safe_cells: int) -> list[RaceMoment]:
    """Up to the first clear. If two clear at once, the earlier seat wins."""
    frames = list(_frames(race))
    if len(race.statuses) < 2 or not frames:
        return []
    finish = frames[-1]
    least_ms = max(SHORTEST_LEAD_MS, LEAST_TIME_SHARE * finish.time_ms)
    least_cells = max(SMALLEST_LEAD, LEAST_CELLS_SHARE * safe_cells)
    moments: list[RaceMoment] = []
    leader = None
    # By seat: the frame at which a lead that was not worth telling ended.
    judged_until: dict[int, int] = {}
    for index, frame in enumerate(frames):
        front = frame.opened.index(max(frame.opened))
        if index < judged_until.get(front, 0) or frame.lead_of(front, leader) <= 0:
            continue
        end, widest = _follow_lead(frames, index, front, leader)
        lasted_ms = frames[min(end, len(frames) - 1)].time_ms - frame.time_ms
        # A lead that wins the race is told however small it is.
        wins = end == len(frames) and finish.winner == front
        if wins or (lasted_ms >= least_ms and widest >= least_cells):
            stopped = leader is not None and frame.time_ms < frame.stopped_until_ms[leader]
            moments.append(RaceMoment("lead", frame.time_ms, front, leader, stopped))
            leader, judged_until = front, {}
        else:
            judged_until[front] = end
    if finish.winner is not None:
        moments.append(RaceMoment("win", finish.time_ms, finish.winner))
    return moments


def _follow_lead(
    frames: Sequence[_Frame], start: int, seat: int, leader: int | None
) -> tuple[int, int]:
    """The first frame in which `seat` is not ahead of `leader`, and its widest lead before."""
    end, widest = start, 0
    while end < len(frames) and (lead := frames[end].lead_of(seat, leader)) > 0:
        end, widest = end + 1, max(widest, lead)
    return end, widest


def _frames(race: Replay) -> Iterator[_Frame]:
    """One for each time at which anyone's status changed, so that a burst of flags makes none."""
    opened = [status.opened for status in race.statuses]
    stopped_until_ms = [0.0] * len(opened)
    changes = [(step.time_ms, status) for step in race.steps for status in step.statuses]
    for time_ms, at_once in groupby(changes, key=lambda change: change[0]):
        cleared = []
        for _, status in at_once:
            opened[status.seat] = status.opened
            is_out = status.state == "out"
            stopped_until_ms[status.seat] = float("inf") if is_out else status.frozen_until_ms
            if status.state == "cleared":
                cleared.append(status.seat)
        yield _Frame(time_ms, list(opened), list(stopped_until_ms), min(cleared, default=None))
        if cleared:
            return
