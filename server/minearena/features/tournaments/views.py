"""What the HTTP API says of tournaments."""

from datetime import datetime

from msgspec import Struct

from minearena.engine.protocol.outgoing import PlayerName, SettingsView
from minearena.features.clubs.overview import ClubView
from minearena.features.sealed.races import SealedSummary
from minearena.features.tournaments.model import Format, Outcome, State, Status
from minearena.features.tournaments.weekly import Weekday


class HostClub(Struct):
    """The club for whose members a tournament is."""

    id: str
    name: str
    zone: str


class TournamentSummary(Struct):
    id: str
    title: str
    organiser: PlayerName | None
    regular: bool
    format: Format
    public: bool
    settings: SettingsView
    state: State
    starts_at: datetime
    ends_at: datetime | None
    minutes: int | None
    best_of: int | None
    rounds: int | None
    elimination: bool
    round: int
    players: int
    max_players: int
    takes_entries: bool
    winner: PlayerName | None
    club: HostClub | None
    # The id of its schedule, if it recurs.
    schedule: str | None
    # They see every racer's board live, so the games set no best time.
    casters: list[PlayerName]


class ScheduleView(Struct):
    id: str
    weekdays: list[Weekday]
    # As HH:MM, in the club's time zone.
    time: str
    next: TournamentSummary


class ClubEventsPage(Struct):
    club: ClubView
    coming: list[TournamentSummary]
    # Those whose start would still be ahead.
    cancelled: list[TournamentSummary]
    schedules: list[ScheduleView]
    # The sealed races that are open, and then the last three that have closed.
    races: list[SealedSummary]
    past: list[TournamentSummary]
    past_count: int
    page: int
    page_size: int


class TournamentList(Struct):
    now: datetime
    running: list[TournamentSummary]
    upcoming: list[TournamentSummary]
    finished: list[TournamentSummary]
    # Cancelled, or not played for lack of players. Only those that the viewer was part of.
    called_off: list[TournamentSummary]


class GameMark(Struct):
    game: str | None
    round: int
    outcome: Outcome
    place: int | None
    points: int


class EntrantLine(Struct):
    """One entrant in the standings."""

    rank: int
    player: PlayerName
    seed: int
    status: Status
    score: int
    wins: int
    games: int
    best_ms: int | None
    out_round: int | None
    # `annulled` or `held`, if such a game put the player out.
    out_for: Outcome | None
    # Has made a move in some game, or won by a walkover.
    played: bool
    # In an arena: the next game counts double.
    on_streak: bool
    room: str | None
    trophy: int | None
    # The latest games, oldest first.
    sheet: list[GameMark]


class TieSide(Struct):
    player: PlayerName
    seed: int
    wins: int
    # Removed, banned, or out for a voided win or a held result.
    disqualified: bool


class TieView(Struct):
    sides: list[TieSide | None]
    # Until then, an empty side is still to be filled; from then on it is a bye.
    ready: bool
    winner: str | None
    room: str | None


class Medal(Struct):
    place: int
    player: PlayerName


class TournamentPage(Struct):
    tournament: TournamentSummary
    now: datetime
    topic: str
    standings: list[EntrantLine]
    page: int
    page_size: int
    you: EntrantLine | None
    removed: bool
    # False in a club's tournament, for whoever is not a member.
    eligible: bool
    # The viewer may start it, cancel it and remove players.
    manages: bool
    # The viewer is a moderator.
    moderates: bool
    # The viewer is a caster.
    casts: bool
    # The viewer is one, or was after the start, and so cannot play.
    has_cast: bool
    # The viewer joined before a caster was appointed, and agrees by joining again.
    asked_to_agree: bool
    # How many players have yet to agree. No caster sees the boards of their games.
    yet_to_agree: int
    # While rounds wait for a second player to resume: when they give up.
    resume_by: datetime | None
    # Those with a trophy, on every page of the standings.
    podium: list[Medal]
    # By round; empty but for a knockout that has started.
    bracket: list[list[TieView]]


class HeatView(Struct):
    tournament: TournamentSummary
    round: int


class Trophy(Struct):
    place: int
    # None for a tournament by link, but to the trophy's holder.
    tournament: str | None
    title: str
    format: Format
    starts_at: datetime
    players: int


class Cabinet(Struct):
    trophies: list[Trophy]
