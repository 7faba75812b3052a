"""Who may have which name. An account's is its own; guests share the rest."""

import re
from collections.abc import Sequence

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    String,
    Table,
    bindparam,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.text import gettext
from minearena.features.accounts.tables import accounts, guest_names
from minearena.names import FORMER_PLAYER, GUEST_SUFFIX, MAX_NAME_LENGTH, likeness, name_key
from minearena.store.database import is_postgres
from minearena.store.players import lock_players
from minearena.store.tables import players

_NAMES_LOCK = int.from_bytes(b"names")
_GIVEN_TO_GUESTS = re.compile(rf"guest( \d+)?|.*{re.escape(GUEST_SUFFIX)}")


def _passes_for(table: Table, forms: Sequence[str | BindParameter[str]]) -> ColumnElement[bool]:
    return or_(table.c.name_key.in_(forms), table.c.likeness.in_(forms))


# Built once: every guest who chooses a name needs them.
_FORMS = (bindparam("name_key", type_=String), bindparam("likeness", type_=String))
_OWNER = (
    select(players.c.name)
    .join(accounts)
    .where(_passes_for(accounts, _FORMS))
    .where(accounts.c.player_id.is_distinct_from(bindparam("player")))
    .limit(1)
)
_SHARE_NAMES_LOCK = select(func.pg_advisory_xact_lock_shared(_NAMES_LOCK))
_FORGET_GUEST_NAME = delete(guest_names).where(guest_names.c.player_id == bindparam("player"))


def name_columns(name: str) -> dict[str, str]:
    return {"name_key": name_key(name), "likeness": likeness(name)}


async def check_free(
    connection: AsyncConnection, name: str, player_id: str | None, *, guest: bool
) -> None:
    forms = name_columns(name)
    for form in forms.values():
        if form == name_key(FORMER_PLAYER):
            raise RefusalError("bad_name", gettext("That name is kept for players who have left."))
        if not guest and _GIVEN_TO_GUESTS.fullmatch(form):
            raise RefusalError(
                "bad_name", gettext("That name is kept for guests. Choose one of your own.")
            )
    owner = await connection.scalar(_OWNER, {"player": player_id, **forms})
    if owner is not None:
        message = gettext(
            "An account already has the name \u201c{owner}\u201d. Choose another, or log in.",
            owner=owner,
        )
        raise RefusalError("name_taken", message)


async def lock_for_new_guest(connection: AsyncConnection) -> None:
    """No unique key spans guests and accounts, so on PostgreSQL the two take turns."""
    if is_postgres(connection):
        await connection.execute(_SHARE_NAMES_LOCK)


async def lock_for_naming(connection: AsyncConnection, name: str, player_id: str | None) -> None:
    """Comes first in its transaction, and takes every lock that giving out this name needs."""
    if is_postgres(connection):
        await connection.execute(select(func.pg_advisory_xact_lock(_NAMES_LOCK)))
        namesakes = select(guest_names.c.player_id).where(_guest_passes_for(name))
        affected = namesakes.union(select(players.c.id).where(players.c.id == player_id))
        await lock_players(connection, players.c.id.in_(affected))


async def note_guest_name(connection: AsyncConnection, name: str, player_id: str) -> None:
    await connection.execute(_FORGET_GUEST_NAME, {"player": player_id})
    await connection.execute(insert(guest_names), {"player_id": player_id, **name_columns(name)})


async def give_to_account(connection: AsyncConnection, name: str, player_id: str) -> list[str]:
    """Guests who had the name keep it with a suffix, so that their friends still know them.

    Gives the ids of all who were renamed.
    """
    is_namesake = _guest_passes_for(name)
    stem = func.substr(players.c.name, 1, MAX_NAME_LENGTH - len(GUEST_SUFFIX))
    namesakes = await connection.scalars(
        update(players)
        .where(players.c.id.in_(select(guest_names.c.player_id).where(is_namesake)))
        .values(name=stem.concat(GUEST_SUFFIX))
        .returning(players.c.id)
    )
    renamed = sorted({player_id, *namesakes})
    await connection.execute(
        delete(guest_names).where(or_(is_namesake, guest_names.c.player_id == player_id))
    )
    await connection.execute(
        update(players).where(players.c.id == player_id).values(name=name, guest=False)
    )
    return renamed


def _guest_passes_for(name: str) -> ColumnElement[bool]:
    return _passes_for(guest_names, list(name_columns(name).values()))
