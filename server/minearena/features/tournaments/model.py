"""A tournament and its entrants, as the rules see them."""

from typing import Literal

from msgspec import Struct

from minearena.engine.match.settings import Settings

Format = Literal["arena", "knockout", "rounds"]
# unplayed: too few came.
State = Literal["scheduled", "running", "finished", "cancelled", "unplayed"]
# Where players go out for good, to pause is to withdraw.
Status = Literal["active", "paused", "removed"]
# absent: never came to the game. annulled: a win that was voided; for the others it is `void`.
# held: a game without a win, whatever its result was, until a moderator releases it.
Outcome = Literal["win", "draw", "loss", "absent", "void", "annulled", "held"]

LIVE: tuple[State, ...] = ("scheduled", "running")
CALLED_OFF: tuple[State, ...] = ("cancelled", "unplayed")
TOPIC_PREFIX = "tournament/"
# Between two games of a knockout or of rounds, to see the result and the standings.
BREAK_MS = 10_000


class Tournament(Struct, kw_only=True):
    id: str
    title: str
    # None for the server's own, for one that recurs, and once the organiser's account is deleted.
    organiser_id: str | None
    format: Format
    public: bool
    settings: Settings
    starts_ms: int
    max_players: int
    # Each format has only its own.
    minutes: int | None = None
    best_of: int | None = None
    rounds: int | None = None
    elimination: bool = False
    state: State = "scheduled"
    # Of the format `rounds`: the one that is being played, or is next.
    round: int = 1
    # The hour that a regular arena was scheduled for.
    regular_ms: int | None = None
    # Only this club's members can enter.
    club_id: str | None = None
    # If it recurs: its schedule, and which of that schedule's days it is for, as YYYY-MM-DD.
    schedule_id: str | None = None
    day: str | None = None

    @property
    def ends_ms(self) -> int | None:
        return None if self.minutes is None else self.starts_ms + self.minutes * 60_000

    @property
    def eliminates(self) -> bool:
        return self.format == "knockout" or self.elimination

    def takes_entries(self, now_ms: int) -> bool:
        if self.state != "running":
            return self.state == "scheduled"
        return not self.eliminates and (self.ends_ms is None or now_ms < self.ends_ms)


class Mark(Struct, frozen=True, array_like=True):
    """What one game was for one player."""

    # None if its room was lost before it began.
    game: str | None
    round: int
    outcome: Outcome
    # Among those who took part, did not resign and are not held; None for the others.
    place: int | None = None
    # How many were seated.
    field: int = 2
    time_ms: int | None = None

    @property
    def counts(self) -> bool:
        return self.outcome not in ("void", "annulled")


class Entrant(Struct):
    player_id: str
    # The order of entry. A knockout is seeded by rating at its start: 0 is not in its bracket.
    seed: int
    status: Status = "active"
    # In the order of play.
    marks: list[Mark] = []
    # The round in which the player went out. Only a hold or a release can take it back.
    out_round: int | None = None
    # Where the player has a game that is not counted yet.
    room: str | None = None
    last_rival: str | None = None
    free_since_ms: int = 0
    # Has made a move in some game, even a void one, or won by a walkover.
    played: bool = False
    # A bot, or under a ban.
    unlisted: bool = False
    # Has joined, or joined again, since the latest caster was appointed.
    knows_casters: bool = True

    @property
    def listed(self) -> bool:
        return self.status != "removed" and not self.unlisted

    @property
    def forfeit(self) -> Mark | None:
        """Where players go out, this game puts the player out, even after the event."""
        return next((mark for mark in self.marks if mark.outcome in ("annulled", "held")), None)

    @property
    def disqualified(self) -> bool:
        """From a format in which players go out."""
        return not self.listed or self.forfeit is not None

    @property
    def withdrawn(self) -> bool:
        return self.status != "active" or self.disqualified

    def marks_in(self, round_number: int) -> list[Mark]:
        return [mark for mark in self.marks if mark.round == round_number]

    def is_rested(self, now_ms: int) -> bool:
        # A break that began far in the future began before the clock was set back.
        return abs(now_ms - self.free_since_ms) >= BREAK_MS


class Seating(Struct):
    """A game that is to be played."""

    players: list[str]
    round: int = 1


class Plan(Struct):
    """What a format wants done now."""

    seatings: list[Seating] = []
    finished: bool = False


def topic_of(tournament_id: str) -> str:
    return f"{TOPIC_PREFIX}{tournament_id}"
