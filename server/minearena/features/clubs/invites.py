"""A club's one link: making it, replacing it, and reading it from what someone pasted."""

import re
import secrets
import unicodedata
from datetime import datetime
from urllib.parse import unquote

from msgspec import Struct
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.periods import moment
from minearena.common.text import gettext
from minearena.features.clubs.membership import CLUBS, Club, size_of
from minearena.features.clubs.tables import club_invites

OLD_LINKS_KEPT = 20
MAX_PASTED_LENGTH = 2000
# Hexadecimal, so that letter case does not matter. It makes 96 random bits.
_LENGTH = 24
_INVITE = re.compile(f"(?<![0-9a-z])[0-9a-f]{{{_LENGTH}}}(?![0-9a-z])")
_IS_CURRENT = club_invites.c.replaced_ms.is_(None)


class ClubLink(Struct):
    invite: str
    expires_at: datetime | None


class InvitingClub(Struct):
    """What the holder of a link may know before joining."""

    id: str
    name: str
    members: int


class Invite(Struct):
    value: str
    club: Club
    expires_ms: int | None
    is_replaced: bool

    def refusal(self, now_ms: int) -> RefusalError | None:
        if self.is_replaced:
            message = gettext("This link has been replaced. Ask a member for the club's new link.")
            return RefusalError("invite_replaced", message)
        if self.expires_ms is not None and self.expires_ms <= now_ms:
            message = gettext("This link has expired. Ask one of the club's admins for a new one.")
            return RefusalError("invite_expired", message)
        return None


def read_invite(pasted: str) -> str | None:
    """The invite in a bare value or a link, whatever spaces and punctuation came with it."""
    plain = unicodedata.normalize("NFKC", unquote(pasted[:MAX_PASTED_LENGTH])).lower()
    after_path = plain.rpartition("/join/")[2]
    # A mail program may have broken the line.
    found = _INVITE.search(after_path) or _INVITE.search(re.sub(r"[\W_]", "", after_path))
    return found[0] if found else None


async def find_invite(connection: AsyncConnection, pasted: str) -> Invite | None:
    link = club_invites.c
    query = CLUBS.add_columns(link.invite, link.expires_ms, ~_IS_CURRENT).join(club_invites)
    row = (await connection.execute(query.where(link.invite == read_invite(pasted)))).first()
    if row is None:
        return None
    *club, value, expires_ms, is_replaced = row
    return Invite(value, Club(*club), expires_ms, bool(is_replaced))


async def require_invite(connection: AsyncConnection, pasted: str) -> Invite:
    """It may be one that no longer lets anyone in."""
    invite = await find_invite(connection, pasted)
    if invite is None:
        message = gettext(
            "No club has this link. It may have been cut short, or the club may have been deleted."
        )
        raise RefusalError("no_such_invite", message)
    return invite


async def club_invited_to(
    connection: AsyncConnection, pasted: str, now_ms: int
) -> InvitingClub | None:
    """None unless the link still lets people in."""
    invite = await find_invite(connection, pasted)
    if invite is None or invite.refusal(now_ms):
        return None
    club = invite.club
    return InvitingClub(club.id, club.name, await size_of(connection, club.id))


async def link_of(connection: AsyncConnection, club_id: str) -> ClubLink:
    current = select(club_invites).where(club_invites.c.club_id == club_id, _IS_CURRENT)
    row = (await connection.execute(current)).one()
    return ClubLink(row.invite, row.expires_ms and moment(row.expires_ms))


async def new_link(
    connection: AsyncConnection, club_id: str, now_ms: int, expires_ms: int | None = None
) -> ClubLink:
    """It takes the place of the one before. The club must be locked."""
    link, its_own = club_invites.c, club_invites.c.club_id == club_id
    oldest = select(link.invite).where(its_own, ~_IS_CURRENT).order_by(link.replaced_ms.desc())
    forgotten = link.invite.in_(oldest.offset(OLD_LINKS_KEPT - 1).correlate(None))
    await connection.execute(delete(club_invites).where(forgotten))
    replacing = update(club_invites).where(its_own, _IS_CURRENT)
    await connection.execute(replacing.values(replaced_ms=now_ms))
    row = {"invite": secrets.token_hex(_LENGTH // 2), "club_id": club_id, "expires_ms": expires_ms}
    await connection.execute(insert(club_invites), row)
    return await link_of(connection, club_id)
