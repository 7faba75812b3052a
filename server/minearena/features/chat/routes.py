"""A channel's recent lines, and saying one. A page says its lines here, so that no move waits."""

from msgspec import Struct

from minearena.engine.protocol.people import ChatLine
from minearena.features.accounts.identity import (
    Player,
    ViewerId,
    require_viewer,
)
from minearena.features.chat.access import is_guarded, require_access
from minearena.features.chat.channels import read_channel, room_of
from minearena.features.chat.service import Chat, ChatHistory
from minearena.store.database import Database
from minearena.web.routing import Routes


class NewLine(Struct):
    text: str


async def _open_to(player_id: str | None, typed: str, database: Database, *, to_speak: bool) -> str:
    channel = read_channel(typed)
    if is_guarded(channel):
        async with database.read() as connection:
            await require_access(connection, channel, player_id, to_speak=to_speak)
    return channel


routes = Routes()


@routes.add("GET /api/v1/chat/{channel}", "A channel's recent lines")
async def show_history(
    channel: str, viewer: ViewerId, chat: Chat, database: Database
) -> ChatHistory:
    """`channel` is `lobby`, `tournament:ID`, `room:CODE`, or `club:ID` for that club's members.
    `held` says that lines may be withheld, because you are still racing in the room `racing_in`.

    If you follow the `topic`, new lines come as `chat` messages, and `changed` says that a line was
    removed.
    """
    channel = await _open_to(viewer, channel, database, to_speak=False)
    if room_of(channel):
        require_viewer(viewer)
    return await chat.history(viewer, channel)


@routes.add("POST /api/v1/chat/{channel}", "Say a line")
async def say(
    speaker: Player, channel: str, body: NewLine, chat: Chat, database: Database
) -> ChatLine:
    """Line breaks become spaces, and control characters and direction overrides are dropped."""
    channel = await _open_to(speaker.id, channel, database, to_speak=True)
    return await chat.say(speaker, channel, body.text)
