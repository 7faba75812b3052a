"""Make, list and revoke invitations to an invite-only server."""

import argparse
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.cli import values
from minearena.cli.database_job import run_in_transaction
from minearena.cli.flags import add_database_flags
from minearena.cli.links import add_address_flag, link_base
from minearena.common.clock import Clock
from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.features.hosting import invitations
from minearena.features.hosting.invitations import InvitationTerms, ServerInvitation
from minearena.node.config import Config
from minearena.store.database import Database
from minearena.store.migrate import failures_explained
from minearena.store.paging import Paging
from minearena.web.invitation import invitation_for

MOST = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", type=str.lower, choices=["make", "list", "revoke"])
    parser.add_argument("invitation", nargs="?", help="the id or the link of the one to revoke")
    parser.add_argument("--label", default="", metavar="TEXT", help="whom it is for")
    parser.add_argument(
        "--days",
        type=partial(values.count, invitations.MAX_DAYS),
        default=invitations.DEFAULT_DAYS,
        metavar="N",
        help="how long it lasts [default %(default)s]",
    )
    parser.add_argument(
        "--uses",
        type=partial(values.count, invitations.MAX_USES),
        default=invitations.DEFAULT_USES,
        metavar="N",
        help="how many people it lets in [default %(default)s]",
    )
    parser.add_argument(
        "--to", default="", metavar="LINK", help="the page that it opens, such as a club's link"
    )
    add_address_flag(parser)
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    action = arguments.action
    if (action == "revoke") == (arguments.invitation is None):
        wanted = "an invitation's id or link" if action == "revoke" else "flags only"
        raise RefusalError("usage", verbatim(f"`invite {action}` takes {wanted}."))
    job = {"make": _make, "list": _list, "revoke": _revoke}[action]
    print(run_in_transaction(arguments, partial(job, arguments), writing=action != "list"))


async def first_invitation_notice(config: Config) -> str:
    """What an invite-only server says when it has started."""
    database = Database(config.database_url)
    try:
        with failures_explained(database):
            async with database.write() as connection:
                base = invitation_for(config).base
                first = await invitations.first(connection, base, Clock().now())
    finally:
        await database.close()
    if first is None:
        return "It is invite-only. Invite people at /host, or with: minearena invite make"
    return (
        f"It is invite-only. The first invitation: {first.link}\n"
        f"{_terms_of(first)} Open it, register, and then run: minearena moderator appoint NAME"
    )


async def _make(arguments: argparse.Namespace, connection: AsyncConnection) -> str:
    terms = InvitationTerms(arguments.label, arguments.days, arguments.uses, arguments.to)
    base = await link_base(arguments, connection)
    made = await invitations.make(connection, terms, base, Clock().now())
    return f"{made.link}\n{_terms_of(made)} Its id is {made.id}."


async def _list(arguments: argparse.Namespace, connection: AsyncConnection) -> str:
    base = await link_base(arguments, connection)
    total, listed = await invitations.listed(connection, Paging(1, MOST), base, Clock().now())
    lines = [_line(each) for each in listed]
    if total > MOST:
        lines.append(f"These are the first {MOST} of {total}.")
    return "\n".join(lines) or "There are no invitations."


async def _revoke(arguments: argparse.Namespace, connection: AsyncConnection) -> str:
    await invitations.revoke(connection, arguments.invitation)
    return "The invitation is revoked. Those who came by it stay."


def _terms_of(invitation: ServerInvitation) -> str:
    people = "1 person" if invitation.max_uses == 1 else f"{invitation.max_uses} people"
    return f"It lets {people} in, until {invitation.expires_at:%Y-%m-%d %H:%M} UTC."


def _line(invitation: ServerInvitation) -> str:
    parts = [
        invitation.id,
        f"{invitation.state.replace('_', ' '):7}",
        f"{invitation.uses} of {invitation.max_uses} used",
        f"until {invitation.expires_at:%Y-%m-%d %H:%M} UTC",
        invitation.link if invitation.state == "open" else "",
        invitation.label,
    ]
    return "  ".join(filter(None, parts))
