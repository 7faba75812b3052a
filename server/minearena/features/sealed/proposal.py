"""Turns what a host asks for into a race, or a refusal that names the cause."""

from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from minearena.common.errors import RefusalError
from minearena.common.identifiers import new_id
from minearena.common.periods import DAY_MS
from minearena.common.text import Text, counted, gettext
from minearena.engine.match.configure import configure, default_settings
from minearena.engine.protocol.incoming import BoardRequest, SettingsRequest
from minearena.features.sealed.records import SealedRace

MAX_DAYS_AHEAD = 30
DEFAULT_MINUTES = 24 * 60


class SealedProposal(Struct, forbid_unknown_fields=True):
    settings: BoardRequest = field(default_factory=BoardRequest)
    closes_at: datetime | None = None
    minutes: int | None = None
    club: str | None = None


def race_from(proposal: SealedProposal, host_id: str, now_ms: int) -> SealedRace:
    closes_ms = _deadline_ms(proposal, now_ms)
    rules = configure(default_settings("race"), SettingsRequest(**asdict(proposal.settings)))
    settings = replace(rules, mode="sealed", fixture=new_id(), secret_until_ms=closes_ms)
    return SealedRace(new_id(), host_id, (proposal.club or "").strip() or None, settings, closes_ms)


def _deadline_ms(proposal: SealedProposal, now_ms: int) -> int:
    closes_at, minutes = proposal.closes_at, proposal.minutes
    if closes_at is None:
        closes_ms = now_ms + 60_000 * (DEFAULT_MINUTES if minutes is None else minutes)
    elif minutes is not None:
        raise _refusal(gettext("Give the deadline as closes_at or as minutes, but not as both."))
    elif closes_at.tzinfo is None:
        raise _refusal(gettext("The deadline needs a time zone, as in 2030-01-31T19:00:00Z."))
    else:
        closes_ms = round(closes_at.timestamp() * 1000)
    if closes_ms <= now_ms:
        raise _refusal(gettext("The deadline is in the past."))
    if closes_ms > now_ms + MAX_DAYS_AHEAD * DAY_MS:
        raise _refusal(
            counted("The deadline may be at most {count} days ahead.", count=MAX_DAYS_AHEAD)
        )
    return closes_ms


def _refusal(message: Text) -> RefusalError:
    return RefusalError("bad_deadline", message)
