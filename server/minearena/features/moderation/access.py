"""The parameter of a route that is for moderators alone."""

from typing import Annotated

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.engine.protocol.outgoing import PlayerName
from minearena.features.accounts.identity import OwnLogin
from minearena.features.moderation.appointments import is_moderator
from minearena.store.database import Database
from minearena.web.routing import From


async def _moderator(login: OwnLogin, database: Database) -> PlayerName:
    async with database.read() as connection:
        if not await is_moderator(connection, login.player.id):
            raise RefusalError("forbidden", gettext("This is for the server's moderators."))
    return login.player


# As a login, it is checked before all else, so that nobody else learns even what exists.
Moderator = Annotated[PlayerName, From(_moderator)]
