"""The About page, accepting an invitation, and the lists of whoever runs the server."""

from datetime import datetime
from functools import partial
from typing import Annotated

from msgspec import Struct, structs
from starlette.requests import Request

from minearena.common.clock import Clock
from minearena.common.errors import RefusalError
from minearena.common.periods import moment
from minearena.common.text import gettext
from minearena.features.accounts.identity import Identity
from minearena.features.accounts.service import Accounts
from minearena.features.accounts.tokens import Login
from minearena.features.hosting import about, invitations
from minearena.features.hosting.about import Census
from minearena.features.hosting.invitations import InvitationTerms, ServerInvitation
from minearena.features.hosting.members import ServerMember
from minearena.features.hosting.service import Hosting
from minearena.features.moderation.access import Moderator
from minearena.features.moderation.lists import Listing
from minearena.features.status.routes import VERSION
from minearena.node.config import Config
from minearena.node.feature import Node
from minearena.store.database import Database
from minearena.web.invitation import invitation_for
from minearena.web.json_api import Json
from minearena.web.limits import Limits
from minearena.web.query import PageQuery
from minearena.web.routing import From, Routes


class AboutText(Struct):
    text: str


class AboutServer(Census):
    name: str
    text: str
    invite_only: bool
    online: int
    version: str


class PastedInvitation(Struct):
    invite: str


class Acceptance(PastedInvitation):
    name: str | None = None


class OpenInvitation(Struct):
    leads_to: str
    expires_at: datetime


class MemberQuery(PageQuery):
    q: str = ""


def _link_base(request: Request, config: Config) -> str:
    return invitation_for(config, request.scope["scheme"], request.headers.get("host")).base


LinkBase = Annotated[str, From(_link_base)]

routes = Routes()


@routes.add("GET /api/v1/about", "The server's name, its operator's text and its figures")
async def show_about(node: Node, hosting: Hosting) -> AboutServer:
    """`text` is plain text. On a large server the figures may be a few minutes old."""
    census = await hosting.census()
    async with node.database.read() as connection:
        text = await about.read_text(connection)
    return AboutServer(
        **structs.asdict(census),
        name=node.config.name,
        text=text,
        invite_only=node.config.invite_only,
        online=await node.presence.online_count(),
        version=VERSION,
    )


@routes.add("PUT /api/v1/about", "Write the About page's text")
async def write_about(_: Moderator, body: AboutText, database: Database) -> AboutText:
    """It needs a moderator's login."""
    async with database.write() as connection:
        return AboutText(await about.write_text(connection, body.text))


@routes.add("POST /api/v1/invitations/check", "Whether an invitation to the server is good")
async def check_invitation(
    body: PastedInvitation, database: Database, clock: Clock
) -> OpenInvitation:
    """It spends nothing. `invite` is the link, or the part after `#invite=`."""
    async with database.read() as connection:
        row = await invitations.require_open(connection, body.invite, clock.now())
    return OpenInvitation(row.leads_to, moment(row.expires_ms))


@routes.add("POST /api/v1/invitations/accept", "Become a guest by an invitation")
async def accept_invitation(
    request: Request,
    identity: Identity,
    body: Acceptance,
    node: Node,
    accounts: Accounts,
    limits: Limits,
) -> Json[Login]:
    """On an invite-only server, this takes the place of `POST /api/v1/guests`. A caller who is a
    player already gets `already_a_player`, and spends nothing.
    """
    identity.check_origin()
    if await identity.find_login() is not None:
        raise RefusalError("already_a_player", gettext("You are a player here already."))
    limits.charge_guest(request)
    # Checked here too, so that a stranger with no invitation never holds up a writer.
    async with node.database.read() as connection:
        await invitations.require_open(connection, body.invite, node.clock.now())
    admit = partial(invitations.spend, pasted=body.invite, now_ms=node.clock.now())
    return await identity.welcome(await accounts.new_guest(body.name, admit))


@routes.add("GET /api/v1/host/members", "The server's players, the newest first")
async def list_members(_: Moderator, query: MemberQuery, hosting: Hosting) -> Listing[ServerMember]:
    """`q` is a part of a name, an id or a link to a profile. Every route under `/api/v1/host` needs
    a moderator's login.
    """
    total, page = await hosting.list_members(query.q, query.paging)
    return Listing(total, query.page, query.page_size, page)


@routes.add("GET /api/v1/host/invitations", "The invitations to the server, the open ones first")
async def list_invitations(
    _: Moderator, query: PageQuery, base: LinkBase, database: Database, clock: Clock
) -> Listing[ServerInvitation]:
    async with database.snapshot() as connection:
        total, page = await invitations.listed(connection, query.paging, base, clock.now())
    return Listing(total, query.page, query.page_size, page)


@routes.add("POST /api/v1/host/invitations", "Make an invitation to the server")
async def make_invitation(
    _: Moderator, body: InvitationTerms, base: LinkBase, database: Database, clock: Clock
) -> ServerInvitation:
    """`leads_to` is the page that its link opens, as a path or a link. With a club's link there,
    one link lets people into both the server and the club.
    """
    async with database.write() as connection:
        return await invitations.make(connection, body, base, clock.now())


@routes.add("DELETE /api/v1/host/invitations/{id}", "Revoke an invitation to the server")
async def revoke_invitation(_: Moderator, id: str, database: Database) -> None:
    """Those who came by it stay."""
    async with database.write() as connection:
        await invitations.revoke(connection, id)
