"""The names of channels: `lobby`, `room:CODE`, `tournament:ID` and `club:ID`."""

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id, read_room_code
from minearena.common.text import gettext

LOBBY = "lobby"
TOURNAMENT_PREFIX = "tournament:"


def read_channel(text: str) -> str:
    kind, _, name = text.strip().partition(":")
    match kind.lower():
        case "lobby" if not name:
            return LOBBY
        case "room":
            return room_channel(read_room_code(name))
        case "tournament" if is_id(name):
            return TOURNAMENT_PREFIX + name
        case "club" if is_id(name):
            return club_channel(name)
    raise RefusalError(
        "no_such_channel", gettext("The channels are lobby, room:CODE, tournament:ID and club:ID.")
    )


def room_channel(code: str) -> str:
    return f"room:{code}"


def club_channel(club_id: str) -> str:
    return f"club:{club_id}"


def club_of(channel: str) -> str | None:
    return _name_in(channel, "club:")


def room_of(channel: str) -> str | None:
    return _name_in(channel, "room:")


def tournament_of(channel: str) -> str | None:
    return _name_in(channel, TOURNAMENT_PREFIX)


def topic_of(channel: str) -> str:
    return f"chat:{channel}"


def channel_of(topic: str) -> str | None:
    return _name_in(topic, "chat:")


def _name_in(channel: str, prefix: str) -> str | None:
    return channel.removeprefix(prefix) if channel.startswith(prefix) else None
