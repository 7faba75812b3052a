"""Which addresses the server will post to.

Parsers disagree about odd URLs, so what was typed is never called. A new URL is built from parts
that hold only characters on which they all agree.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from minearena.common.errors import RefusalError
from minearena.common.text import Text, counted, gettext

# "other" is a chat program that the operator allows, and that takes Markdown in the field `text`.
ChatService = Literal["discord", "slack", "other"]

MAX_ADDRESS_LENGTH = 500

_DISCORD_HOSTS = {
    f"{channel}{domain}"
    for channel in ("", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
}
_SLACK_HOSTS = {"hooks.slack.com", "hooks.slack-gov.com"}
_DEFAULT_PORTS = {"http": 80, "https": 443}

_URL = re.compile(
    r"(?P<scheme>[A-Za-z]+)://(?P<authority>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?(?:#.*)?"
)
_AUTHORITY = re.compile(r"(?P<host>[A-Za-z0-9._-]+|\[[0-9A-Fa-f:]+\])(?::(?P<port>[0-9]{1,5}))?")
_PLAIN = re.compile(r"(?:[A-Za-z0-9._~/:@=&,+-]|%[0-9A-Fa-f]{2})*")
# The endings ask Discord to read another service's format, which is not the one that is sent.
_DISCORD_PATH = re.compile(
    r"/api(?:/v[0-9]{1,2})?/webhooks/(?P<id>[0-9]+)/(?P<token>[A-Za-z0-9_-]+)(?:/slack|/github)?/?"
)
_DISCORD_THREAD = re.compile(r"(?:^|&)(thread_id=[0-9]+)(?:&|$)")
_SLACK_PATH = re.compile(r"/services/[A-Za-z0-9]+/(?P<id>[A-Za-z0-9]+)/[A-Za-z0-9]+/?")
# What comes along when a link is copied out of a sentence.
_BEFORE_A_LINK = "\ufeff\u200b<([\"'`“‘«"  # noqa: RUF001
_AFTER_A_LINK = "\u200b>)]\"'`”’».,;:!?"  # noqa: RUF001


@dataclass(frozen=True)
class Address:
    # Whoever has it can post to the channel.
    url: str = field(repr=False)
    service: ChatService
    # Enough to tell two webhooks apart, and no part of the secret.
    hint: str


@dataclass(frozen=True)
class _Parts:
    scheme: str
    host: str
    port: int
    path: str = field(repr=False)
    query: str = field(repr=False)

    @property
    def origin(self) -> str:
        port = "" if self.port == _DEFAULT_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"


def read_address(typed: str, other_origins: Collection[str] = ()) -> Address:
    """It opens no connection, and no refusal repeats what was typed."""
    if len(typed) > MAX_ADDRESS_LENGTH:
        raise _malformed(
            counted(
                "A webhook's address may have at most {count} characters.", count=MAX_ADDRESS_LENGTH
            )
        )
    link = typed.strip().lstrip(_BEFORE_A_LINK).rstrip(_AFTER_A_LINK).strip()
    if not link:
        raise _malformed(gettext("The webhook's address is empty."))
    parts = _split(link if "://" in link else f"https://{link}")
    if parts.host in _DISCORD_HOSTS:
        return _at_discord(parts)
    if parts.host in _SLACK_HOSTS:
        return _at_slack(parts)
    if parts.origin in other_origins:
        return _at_another_origin(parts)
    raise _not_allowed(
        gettext(
            "This server is not allowed to post to that host. It posts to discord.com, to "
            "hooks.slack.com, and to any other host that its operator has allowed."
        )
    )


def _split(link: str) -> _Parts:
    url = _URL.fullmatch(link)
    if url is None or url["scheme"].lower() not in _DEFAULT_PORTS:
        raise _malformed(gettext("A webhook's address begins with https://."))
    if "@" in url["authority"]:
        raise _not_allowed(gettext("A webhook's address cannot hold a user name or a password."))
    authority, query = _AUTHORITY.fullmatch(url["authority"]), url["query"] or ""
    if authority is None or not _PLAIN.fullmatch(url["path"] + "/" + query):
        raise _malformed(
            gettext("The address has a space or another character that a webhook's cannot have.")
        )
    scheme = url["scheme"].lower()
    port = int(authority["port"] or _DEFAULT_PORTS[scheme])
    if not 0 < port < 2**16:
        raise _malformed(gettext("The address has a port that does not exist."))
    return _Parts(scheme, authority["host"].lower(), port, url["path"], query)


def _at_discord(parts: _Parts) -> Address:
    _require_https(parts)
    path = _DISCORD_PATH.fullmatch(parts.path)
    if path is None:
        raise _not_allowed(
            gettext(
                "That address is at Discord, but is not a webhook's. Those look like "
                "https://discord.com/api/webhooks/ID/TOKEN."
            )
        )
    # Without a version, `retry_after` may be in milliseconds. Without `wait`, a post can be lost
    # with no error.
    url = f"https://discord.com/api/v10/webhooks/{path['id']}/{path['token']}?wait=true"
    if thread := _DISCORD_THREAD.search(parts.query):
        url += f"&{thread[1]}"
    return Address(url, "discord", _hint("discord.com", path))


def _at_slack(parts: _Parts) -> Address:
    _require_https(parts)
    path = _SLACK_PATH.fullmatch(parts.path)
    if path is None:
        raise _not_allowed(
            gettext(
                "That address is at Slack, but is not an incoming webhook's. Those look like "
                "https://hooks.slack.com/services/TEAM/ID/TOKEN."
            )
        )
    return Address(parts.origin + parts.path.rstrip("/"), "slack", _hint(parts.host, path))


def _at_another_origin(parts: _Parts) -> Address:
    """A relay keeps its service's path, and so the path tells which format to send."""
    if not {".", ".."}.isdisjoint(parts.path.split("/")):
        raise _malformed(gettext("A webhook's address cannot have . or .. as a part of its path."))
    url = parts.origin + (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    if path := _DISCORD_PATH.fullmatch(parts.path):
        return Address(url, "discord", _hint(parts.host, path))
    if path := _SLACK_PATH.fullmatch(parts.path):
        return Address(url, "slack", _hint(parts.host, path))
    return Address(url, "other", f"{parts.host}/…")


def _require_https(parts: _Parts) -> None:
    if parts.scheme != "https":
        raise _not_allowed(gettext("Discord and Slack are called only over https://."))
    if parts.port != _DEFAULT_PORTS["https"]:
        raise _not_allowed(gettext("Discord and Slack are called only on their usual port."))


def _hint(host: str, path: re.Match[str]) -> str:
    return f"{host}/…{path['id'][-4:]}/…"


def _malformed(cause: Text) -> RefusalError:
    return RefusalError("bad_webhook", cause)


def _not_allowed(cause: Text) -> RefusalError:
    return RefusalError("webhook_not_allowed", cause)
