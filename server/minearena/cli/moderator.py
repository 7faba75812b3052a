"""Appoint, dismiss and list moderators."""

import argparse
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.cli.database_job import run_in_transaction
from minearena.cli.flags import add_database_flags
from minearena.common.clock import Clock
from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.features.moderation.appointments import moderators, set_moderator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", type=str.lower, choices=["appoint", "dismiss", "list"])
    parser.add_argument("account", nargs="?", help="its name, its id or a link to its profile")
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    action, account = arguments.action, arguments.account
    if (action == "list") != (account is None):
        wanted = "no account" if action == "list" else "an account's name, id or profile link"
        raise RefusalError("usage", verbatim(f"`moderator {action}` takes {wanted}."))
    job = _list if action == "list" else partial(_change, action, account)
    print(run_in_transaction(arguments, job, writing=action != "list"))


async def _list(connection: AsyncConnection) -> str:
    lines = [f"/p/{player.id}  {player.name}" for player in await moderators(connection)]
    return "\n".join(lines) or "There are no moderators."


async def _change(action: str, account: str, connection: AsyncConnection) -> str:
    appointing = action == "appoint"
    player = await set_moderator(connection, account, Clock().now(), moderator=appointing)
    state = "a moderator. Their page is /mod." if appointing else "not a moderator."
    return f"{player.name} (/p/{player.id}) is {state}"
