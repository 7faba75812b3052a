"""What a chat service's answer means for a post, and how long it asks us to wait."""

from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

import msgspec

from minearena.common.periods import DAY_MS

# Why a post has not arrived. Only these words are stored or logged, since an answer or an
# exception may quote the address.
Cause = Literal[
    # Another try may work.
    "unreachable",
    "timed_out",
    "rate_limited",
    "service_error",
    "interrupted",
    # The webhook is stopped until an admin acts.
    "gone",
    "forbidden",
    "redirected",
    "needs_thread",
    # Only this post is given up.
    "rejected",
    "not_allowed",
    "adder_left",
    "stopped",
    "internal",
    "stale",
    "switched_off",
    "no_results",
    "cancelled",
]
PASSING: set[Cause] = {"unreachable", "timed_out", "rate_limited", "service_error", "interrupted"}
STOPPING: set[Cause] = {"gone", "forbidden", "redirected", "needs_thread"}
# Nothing went wrong: there was nothing to post.
NEEDLESS: set[Cause] = {"switched_off", "no_results", "cancelled"}

# So that one absurd answer does not silence a webhook for good.
LONGEST_WAIT_MS = DAY_MS

_DISCORD_FORUM_WITHOUT_A_THREAD = 220001


class Outcome(NamedTuple):
    # None if the post arrived.
    cause: Cause | None
    status: int | None = None
    wait_ms: int = 0


class _DiscordError(msgspec.Struct):
    code: int = 0
    # In seconds.
    retry_after: float = 0


def read_answer(status: int, retry_after: str, body: bytes, now_ms: int) -> Outcome:
    try:
        error = msgspec.json.decode(body, type=_DiscordError)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        error = _DiscordError()
    cause = _cause_of(status, error)
    if cause not in PASSING:
        return Outcome(cause, status)
    # Zero comes first, because `max` then passes over a NaN.
    wait_s = max(0, _seconds_in(retry_after, now_ms), error.retry_after)
    return Outcome(cause, status, round(min(wait_s * 1000, LONGEST_WAIT_MS)))


def _cause_of(status: int, error: _DiscordError) -> Cause | None:
    if 200 <= status < 300:
        return None
    if 300 <= status < 400:
        return "redirected"
    if status >= 500 or status == 408:
        return "service_error"
    if error.code == _DISCORD_FORUM_WITHOUT_A_THREAD:
        return "needs_thread"
    match status:
        case 429:
            return "rate_limited"
        case 404 | 410:
            return "gone"
        case 401 | 403:
            return "forbidden"
    return "rejected"


def _seconds_in(retry_after: str, now_ms: int) -> float:
    """The header holds either seconds or a date."""
    with suppress(ValueError):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - now_ms / 1000
    return 0
