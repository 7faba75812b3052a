"""Invitations to the server. Each lets so many people become players, for so long."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from sqlalchemy import ColumnElement, Row, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.common.errors import RefusalError
from minearena.common.identifiers import is_id, new_id
from minearena.common.link_tokens import new_link_token, token_in
from minearena.common.periods import moment
from minearena.common.text import Text, gettext
from minearena.features.hosting.tables import admissions, invitations
from minearena.names import clean_name
from minearena.store.database import upsert
from minearena.store.paging import Paging

DEFAULT_DAYS, MAX_DAYS = 7, 365
DEFAULT_USES, MAX_USES = 25, 1000
_DAY_MS = 24 * 60 * 60_000
# Fixed, so that nodes which start together make one first invitation between them.
_FIRST_ID = "first0000000"
_PAGE = re.compile(r"(?:/[\w.~%=&?:,+-]+)*/?", re.ASCII)
_MAX_PAGE_LENGTH = 300

State = Literal["open", "revoked", "used_up", "expired"]

_WHY_NOT: dict[State, tuple[str, Text]] = {
    "revoked": (
        "invitation_revoked",
        gettext("This invitation has been revoked. Ask for a new one."),
    ),
    "used_up": (
        "invitation_used_up",
        gettext("This invitation has been used up. Ask for a new one."),
    ),
    "expired": ("invitation_expired", gettext("This invitation has expired. Ask for a new one.")),
}


class InvitationTerms(Struct):
    label: str = ""
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = DEFAULT_DAYS
    max_uses: Annotated[int, Meta(ge=1, le=MAX_USES)] = DEFAULT_USES
    leads_to: str = ""


class ServerInvitation(Struct):
    id: str
    label: str
    link: str
    state: State
    created_at: datetime
    expires_at: datetime
    uses: int
    max_uses: int


async def make(
    connection: AsyncConnection, terms: InvitationTerms, base: str, now_ms: int
) -> ServerInvitation:
    making = insert(invitations).values(id=new_id(), **_columns(terms, now_ms))
    return _shown((await connection.execute(making.returning(invitations))).one(), base, now_ms)


async def first(connection: AsyncConnection, base: str, now_ms: int) -> ServerInvitation | None:
    """The same one at each start, renewed if it expires, until it is revoked or anyone has come."""
    if await connection.scalar(select(exists().where(invitations.c.uses > 0))):
        return None
    fresh = _columns(InvitationTerms(label="First invitation"), now_ms)
    making = upsert(connection, invitations).values(id=_FIRST_ID, **fresh)
    has_lapsed = (invitations.c.expires_ms <= now_ms) & ~invitations.c.revoked
    await connection.execute(
        making.on_conflict_do_update(index_elements=["id"], set_=fresh, where=has_lapsed)
    )
    row = (await connection.execute(select(invitations).filter_by(id=_FIRST_ID))).one()
    return None if row.revoked else _shown(row, base, now_ms)


async def listed(
    connection: AsyncConnection, paging: Paging, base: str, now_ms: int
) -> tuple[int, list[ServerInvitation]]:
    """How many there are, and a page of them: the open ones first, and then the newest."""
    order = (_is_open(now_ms).desc(), invitations.c.created_ms.desc(), invitations.c.id)
    page = select(invitations).order_by(*order).offset(paging.offset).limit(paging.size)
    total = (await connection.execute(select(func.count(invitations.c.id)))).scalar_one()
    return total, [_shown(row, base, now_ms) for row in await connection.execute(page)]


async def revoke(connection: AsyncConnection, id_or_link: str) -> None:
    """Those who came by it stay."""
    wanted = id_or_link.strip()
    is_meant = invitations.c.id == wanted if is_id(wanted) else _is_in(wanted)
    revoking = update(invitations).where(is_meant).values(revoked=True)
    if (await connection.execute(revoking)).rowcount == 0:
        raise RefusalError("no_such_invitation", gettext("There is no such invitation."))


async def require_open(
    connection: AsyncConnection, pasted: str, now_ms: int, *, lock: bool = False
) -> Row[Any]:
    query = select(invitations).where(_is_in(pasted))
    row = (await connection.execute(query.with_for_update() if lock else query)).first()
    # Told by its form alone, so that a stranger learns nothing of any club.
    if row is None and "/join/" in pasted.lower() and token_in(pasted, "invite") is None:
        message = gettext(
            "That is a club's link, which does not let you into this server. "
            "Ask whoever sent it for an invitation to the server."
        )
        raise RefusalError("no_such_invitation", message)
    if row is None:
        message = gettext(
            "That is not an invitation to this server, or a part of it is missing. "
            "An invitation comes from whoever runs the server."
        )
        raise RefusalError("no_such_invitation", message)
    if (state := _state_of(row, now_ms)) != "open":
        raise RefusalError(*_WHY_NOT[state])
    return row


async def spend(connection: AsyncConnection, player_id: str, pasted: str, now_ms: int) -> None:
    """In the transaction that makes the player, so that neither happens without the other."""
    invitation = await require_open(connection, pasted, now_ms, lock=True)
    counting = update(invitations).filter_by(id=invitation.id).values(uses=invitations.c.uses + 1)
    await connection.execute(counting)
    await connection.execute(
        insert(admissions), {"player_id": player_id, "invitation_id": invitation.id}
    )


def _columns(terms: InvitationTerms, now_ms: int) -> dict[str, object]:
    return {
        "token": new_link_token(),
        "label": clean_name(terms.label, is_label=True) if terms.label.strip() else "",
        "leads_to": _page_in(terms.leads_to),
        "created_ms": now_ms,
        "expires_ms": now_ms + terms.days * _DAY_MS,
        "max_uses": terms.max_uses,
        "uses": 0,
        "revoked": False,
    }


def _page_in(pasted: str) -> str:
    """Only the path and query of a link count, so an invitation never leads to another site."""
    link = re.search(r"https?://\S+", pasted, re.IGNORECASE)
    try:
        parts = urlsplit((link[0] if link else pasted).strip().rstrip(".,;:!?)>\"'"))
        page = f"{parts.path}?{parts.query}" if parts.query else parts.path
    except ValueError:
        page = None
    if page is None or len(page) > _MAX_PAGE_LENGTH or not _PAGE.fullmatch(page):
        message = gettext("An invitation can lead only to a page of this server. Paste its link.")
        raise RefusalError("bad_request", message)
    return page or "/"


def _is_in(pasted: str) -> ColumnElement[bool]:
    return invitations.c.token == (token_in(pasted, "invite") or "")


def _is_open(now_ms: int) -> ColumnElement[bool]:
    columns = invitations.c
    return ~columns.revoked & (columns.uses < columns.max_uses) & (columns.expires_ms > now_ms)


def _state_of(row: Row[Any], now_ms: int) -> State:
    if row.revoked:
        return "revoked"
    if row.uses >= row.max_uses:
        return "used_up"
    return "expired" if row.expires_ms <= now_ms else "open"


def _shown(row: Row[Any], base: str, now_ms: int) -> ServerInvitation:
    return ServerInvitation(
        id=row.id,
        label=row.label,
        link=f"{base}{row.leads_to}#invite={row.token}",
        state=_state_of(row, now_ms),
        created_at=moment(row.created_ms),
        expires_at=moment(row.expires_ms),
        uses=row.uses,
        max_uses=row.max_uses,
    )
