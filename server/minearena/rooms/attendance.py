"""Who is away from a room and since when, and what falls due because of it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from minearena.rooms.audience import Audience
from minearena.rooms.roster import Roster
from minearena.rooms.stage import Stage

SEAT_HELD_MS = 60_000
NO_SHOW_MS = 15_000
EMPTY_ROOM_KEPT_MS = 30 * 60_000
IDLE_ROOM_KEPT_MS = 24 * 60 * 60_000


class Lapse(NamedTuple):
    due_ms: int
    what: Literal["forfeit", "seat", "room"]
    player: str = ""


class Attendance:
    def __init__(self, roster: Roster, stage: Stage, audience: Audience, now_ms: int) -> None:
        self._roster = roster
        self._stage = stage
        self._audience = audience
        # From now, even after a takeover: time that passed without a room is nobody's absence.
        self.away_since_ms = dict.fromkeys(roster.seats | roster.waiting, now_ms)
        self.last_exit_ms = self.last_game_ms = now_ms

    def next_lapse(self) -> Lapse | None:
        return min(self._lapses(), key=lambda lapse: lapse.due_ms, default=None)

    def _lapses(self) -> Iterator[Lapse]:
        mode, stage = self._roster.mode, self._stage
        keeps_seats = not stage.between_games or not mode.has_lobby
        held_ms = NO_SHOW_MS if stage.awaits_arranged_start else SEAT_HELD_MS
        contestants = stage.game.match.contestants if stage.game else {}
        for player, since_ms in self.away_since_ms.items():
            playing = player in contestants and contestants[player].playing
            if playing and mode.forfeit_after_ms is not None:
                yield Lapse(since_ms + mode.forfeit_after_ms, "forfeit", player)
            if not (keeps_seats and player in self._roster.seats):
                yield Lapse(since_ms + held_ms, "seat", player)
        if stage.between_games:
            yield Lapse(self.last_game_ms + IDLE_ROOM_KEPT_MS, "room")
            if not self._audience.members and not self._audience.watchers:
                yield Lapse(self.last_exit_ms + EMPTY_ROOM_KEPT_MS, "room")
