"""Who may use the channel of a club or a tournament."""

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import gettext
from minearena.features.chat.channels import club_of, tournament_of
from minearena.features.clubs.access import require_role
from minearena.features.tournaments.records import is_tournament


def is_guarded(channel: str) -> bool:
    return bool(club_of(channel) or tournament_of(channel))


async def require_access(
    connection: AsyncConnection, channel: str, player_id: str | None
) -> str | None:
    """Gives the id of the club that the right depends on, if any."""
    if club_id := club_of(channel):
        return (await require_role(connection, club_id, player_id, "member")).id
    tournament_id = tournament_of(channel) or ""
    if not (is_id(tournament_id) and await is_tournament(connection, tournament_id)):
        raise RefusalError("no_such_channel", gettext("There is no such tournament."))
    return None
