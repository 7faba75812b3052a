"""Finds the player whom someone means by an id, a pasted link or a name."""

import re
from contextlib import suppress

from sqlalchemy import ColumnElement, exists, false, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id
from minearena.common.text import verbatim
from minearena.features.accounts.tables import accounts, guest_names
from minearena.names import clean_name, name_key
from minearena.store.players import IS_DELETED
from minearena.store.tables import players

HAS_ACCOUNT = exists().where(accounts.c.player_id == players.c.id)

_PRESENT = select(players).where(~IS_DELETED)


def id_in(text: str, page: str) -> str:
    """The id in a pasted link to such a page (`p` or `g`), or else the text itself."""
    link = re.search(rf"/{page}/(\w+)", text)
    return link[1] if link else text.strip()


async def player_meant(connection: AsyncConnection, text: str) -> str | None:
    """By id, by a link to the profile, or by an account's name. Guests share their names."""
    # The id comes first, since an account may take another player's id as its name.
    wanted = id_in(text, "p")
    if is_id(wanted) and await connection.scalar(_PRESENT.where(players.c.id == wanted)):
        return wanted
    try:
        key = name_key(clean_name(text))
    except RefusalError:
        return None
    named = select(accounts.c.player_id).filter_by(name_key=key)
    player_id: str | None = await connection.scalar(named)
    return player_id


async def require_meant(connection: AsyncConnection, text: str) -> str:
    """For the operator's commands, who may well give a name from the list of members."""
    if player_id := await player_meant(connection, text):
        return player_id
    message = f"No account has the name, id or profile link {text[:80]!r}."
    with suppress(RefusalError):
        name = clean_name(text)
        chose_it = select(guest_names.c.player_id).filter_by(name_key=name_key(name))
        has_it = or_(players.c.id.in_(chose_it), players.c.name == name)
        if await connection.scalar(_PRESENT.where(players.c.guest, has_it).limit(1)):
            message = f"{name} is a guest, and has no account or password until they register."
    raise RefusalError("no_such_player", verbatim(message))


def is_found_by(search: str) -> ColumnElement[bool]:
    """For the players with this id or profile link, or with this anywhere in their name."""
    wanted = id_in(search, "p")
    has_id = players.c.id == wanted if is_id(wanted) else false()
    try:
        key = name_key(clean_name(search))
    except RefusalError:
        return has_id
    chosen = [
        players.c.id.in_(
            select(each.c.player_id).where(each.c.name_key.contains(key, autoescape=True))
        )
        for each in (accounts, guest_names)
    ]
    # A name that the server gave has no key.
    return or_(has_id, *chosen, players.c.name.icontains(key, autoescape=True))
