"""Turns what an organiser asks for into a tournament, or a refusal that names the cause."""

import unicodedata
from datetime import datetime
from typing import get_args

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from minearena.common.errors import RefusalError
from minearena.common.identifiers import new_id
from minearena.common.text import Text, counted, gettext
from minearena.engine.match.configure import configure, default_settings
from minearena.engine.match.modes import MODES
from minearena.engine.match.settings import Settings
from minearena.engine.protocol.incoming import BoardRequest, SettingsRequest
from minearena.features.clubs.membership import Club
from minearena.features.clubs.zones import read_zone
from minearena.features.tournaments.model import Format, Tournament
from minearena.web.query import read_choice

MODE = "tournament"
MOST_PLAYERS: dict[Format, int] = {
    "arena": 1000,
    "knockout": 256,
    "rounds": MODES[MODE].max_players,
}
MAX_TITLE_LENGTH = 60
MAX_CELLS = 900
MAX_DAYS_AHEAD = 90
DEFAULT_LEAD_MS = 5 * 60_000
# A form gives whole minutes, so the present minute is not the past.
PRESENT_MS = 60_000
# After the first finisher. Between two players that one has won, and the game ends at once.
ROUND_GRACE_S = 30

# Each format's own setting, its default, and what it may be.
_LENGTHS: dict[Format, tuple[str, int, range]] = {
    "arena": ("minutes", 30, range(1, 361)),
    "knockout": ("best_of", 1, range(1, 10, 2)),
    "rounds": ("rounds", 5, range(1, 50)),
}
_JOINERS = "\u200c\u200d"


class _Rules(Struct, kw_only=True):
    title: str
    format: str = "arena"
    settings: BoardRequest = field(default_factory=BoardRequest)
    max_players: int | None = None
    minutes: int | None = None
    best_of: int | None = None
    rounds: int | None = None
    elimination: bool = False


class Proposal(_Rules, kw_only=True):
    public: bool = True
    starts_at: datetime | None = None
    club: str | None = None


class ScheduleProposal(_Rules, kw_only=True, forbid_unknown_fields=True):
    weekdays: list[str]
    time: str
    zone: str | None = None


def tournament_from(proposal: Proposal, organiser_id: str, now_ms: int) -> Tournament:
    club_id = None if proposal.club is None else proposal.club.strip()
    tournament = _with_rules(proposal, public=proposal.public and club_id is None)
    starts_ms = _start_ms(proposal.starts_at, now_ms)
    return replace(tournament, organiser_id=organiser_id, starts_ms=starts_ms, club_id=club_id)


def pattern_from(proposal: ScheduleProposal, club: Club) -> Tournament:
    """What each tournament of a schedule is, but for its start."""
    if proposal.zone is not None and read_zone(proposal.zone) != club.zone:
        raise _refusal(
            gettext(
                "The time is in the club's time zone, which is {zone} and not {typed}.",
                zone=club.zone,
                typed=proposal.zone.strip(),
            )
        )
    return replace(_with_rules(proposal, public=False), club_id=club.id)


def _with_rules(proposal: _Rules, *, public: bool) -> Tournament:
    kind: Format = read_choice(proposal.format, "format", get_args(Format), "bad_settings")
    if proposal.elimination and kind != "rounds":
        raise _refusal(gettext("elimination is a setting of the format rounds."))
    most = MOST_PLAYERS[kind]
    max_players = most if proposal.max_players is None else proposal.max_players
    if not 2 <= max_players <= most:
        raise _refusal(
            counted("The format {kind} takes from 2 to {count} players.", kind=kind, count=most)
        )
    return Tournament(
        id=new_id(),
        title=_clean_title(proposal.title),
        organiser_id=None,
        format=kind,
        public=public,
        settings=game_settings(proposal.settings, kind, public=public),
        starts_ms=0,
        max_players=max_players,
        minutes=_length(proposal, kind, "arena"),
        best_of=_length(proposal, kind, "knockout"),
        rounds=_length(proposal, kind, "rounds"),
        elimination=proposal.elimination,
    )


def game_settings(choice: BoardRequest, kind: Format, *, public: bool) -> Settings:
    settings = configure(default_settings("race"), SettingsRequest(**asdict(choice)))
    if settings.width * settings.height > MAX_CELLS:
        raise _refusal(
            counted("A tournament's board may have at most {count} cells.", count=MAX_CELLS)
        )
    grace_s = ROUND_GRACE_S if kind == "rounds" else 0
    return replace(settings, mode=MODE, public=public, grace_s=grace_s)


def _length(proposal: _Rules, kind: Format, owner: Format) -> int | None:
    name, default, allowed = _LENGTHS[owner]
    asked: int | None = getattr(proposal, name)
    if asked is None:
        return default if kind == owner else None
    if kind != owner:
        raise _refusal(
            gettext("{name} is a setting of the format {owner}.", name=name, owner=owner)
        )
    if asked not in allowed:
        if allowed.step == 2:
            raise _refusal(
                gettext(
                    "{name} must be an odd number from {least} to {most}.",
                    name=name,
                    least=allowed[0],
                    most=allowed[-1],
                )
            )
        raise _refusal(
            gettext(
                "{name} must be from {least} to {most}.",
                name=name,
                least=allowed[0],
                most=allowed[-1],
            )
        )
    return asked


def _start_ms(starts_at: datetime | None, now_ms: int) -> int:
    if starts_at is None:
        return now_ms + DEFAULT_LEAD_MS
    if starts_at.tzinfo is None:
        raise _refusal(gettext("The start needs a time zone, as in 2030-01-31T19:00:00Z."))
    starts_ms = round(starts_at.timestamp() * 1000)
    if starts_ms <= now_ms - PRESENT_MS:
        raise _refusal(gettext("The start is in the past."))
    if starts_ms > now_ms + MAX_DAYS_AHEAD * 24 * 60 * 60_000:
        raise _refusal(
            counted("The start may be at most {count} days ahead.", count=MAX_DAYS_AHEAD)
        )
    return max(starts_ms, now_ms)


def _clean_title(text: str) -> str:
    title = " ".join(text.removeprefix("\ufeff").split())
    if len(title) > MAX_TITLE_LENGTH:
        raise _refusal(
            counted("A title may have at most {count} characters.", count=MAX_TITLE_LENGTH)
        )
    for character in title:
        if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in _JOINERS:
            code = f"U+{ord(character):04X}"
            raise _refusal(
                gettext("A title cannot hold control or invisible characters ({code}).", code=code)
            )
    if not title.strip(f"{_JOINERS} "):
        raise _refusal(gettext("The title is empty."))
    return title


def _refusal(message: Text) -> RefusalError:
    return RefusalError("bad_settings", message)
