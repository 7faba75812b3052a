"""Who may use the channel of a club or a tournament."""

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.chat.channels import club_of, tournament_of
from minearena.features.clubs.access import require_role
from minearena.features.tournaments.access import require_visible_tournament


def is_guarded(channel: str) -> bool:
    return bool(club_of(channel) or tournament_of(channel))


async def require_access(
    connection: AsyncConnection, channel: str, player_id: str | None, *, to_speak: bool = False
) -> str | None:
    """Gives the id of the club that the right depends on, if any.

    Whoever may see a club's tournament can read its chat, but only members speak there.
    """
    if club_id := club_of(channel):
        return (await require_role(connection, club_id, player_id, "member")).id
    try:
        event = await require_visible_tournament(
            connection, tournament_of(channel) or "", player_id
        )
    except RefusalError:
        raise RefusalError("no_such_channel", gettext("There is no such tournament.")) from None
    if to_speak and event.club_id is not None:
        await require_role(connection, event.club_id, player_id, "member")
    return event.club_id
