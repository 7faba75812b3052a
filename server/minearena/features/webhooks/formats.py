"""A post in each chat service's format, in which a name stays text."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from minearena.features.webhooks.addresses import ChatService

# Discord's limit. Slack allows 3,000 in a section.
MAX_LENGTH = 2000

_SUPPRESS_EMBEDS = 1 << 2
_ZERO_WIDTH_SPACE = "\u200b"
# Links, mentions, channels and emoji codes are found even in escaped text, but not across a
# zero-width space. The three wide full stops count as dots in a domain.
_JOINTS = re.compile("[.\u3002\uff0e\uff61:@#<]")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_ENTITIES = "&<>"


class Message(NamedTuple):
    """Every name in it has been through `as_text`."""

    heading: str
    lines: Sequence[str]
    link: str | None


def as_text(service: ChatService, name: str) -> str:
    """The service shows the name as it is, and nothing in it takes effect."""
    parted = _JOINTS.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", " ".join(name.split()))
    match service:
        case "discord":
            return _PUNCTUATION.sub(r"\\\g<0>", parted)
        case "slack":
            # Its markup has no escape, so the post is sent as plain text.
            return html.escape(parted, quote=False)
        case "other":
            return _PUNCTUATION.sub(_escaped_in_markdown, parted)


def body_for(service: ChatService, message: Message) -> bytes:
    """Lines are left off the end if the whole is too long."""
    lines = list(message.lines)
    while lines and _length(_markdown(message._replace(lines=lines))) > MAX_LENGTH:
        lines.pop()
    return msgspec.json.encode(_BODIES[service](message._replace(lines=lines)))


def _for_discord(message: Message) -> dict[str, object]:
    return {
        "content": _markdown(message),
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _for_slack(message: Message) -> dict[str, object]:
    words = "\n".join([message.heading, *message.lines])
    sections: list[dict[str, object]] = [{"type": "plain_text", "text": words, "emoji": False}]
    if message.link:
        sections.append({"type": "mrkdwn", "text": f"<{message.link}>", "verbatim": True})
    return {
        # For notifications, and for programs that read no blocks.
        "text": words,
        "mrkdwn": False,
        "blocks": [{"type": "section", "text": section} for section in sections],
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _for_another(message: Message) -> dict[str, object]:
    return {"text": _markdown(message)}


_BODIES = {"discord": _for_discord, "slack": _for_slack, "other": _for_another}


def _markdown(message: Message) -> str:
    link = [message.link] if message.link else []
    return "\n".join([f"**{message.heading}**", *message.lines, *link])


def _escaped_in_markdown(mark: re.Match[str]) -> str:
    # Programs that copy Slack look for its <...> before they read a backslash.
    return html.escape(mark[0]) if mark[0] in _ENTITIES else f"\\{mark[0]}"


def _length(text: str) -> int:
    """As JavaScript counts, which is never less than any other count of characters."""
    return len(text.encode("utf-16-le")) // 2
