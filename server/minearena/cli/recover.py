"""Make a one-time link for a player who has lost both password and recovery codes."""

import argparse
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.cli.database_job import run_in_transaction
from minearena.cli.flags import add_database_flags
from minearena.cli.links import add_address_flag, link_base
from minearena.common.clock import Clock
from minearena.features.accounts.recovery_links import LIFETIME_HOURS, make_link


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("account", help="its name, its id or a link to its profile")
    add_address_flag(parser)
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    print(run_in_transaction(arguments, partial(_make, arguments), writing=True))


async def _make(arguments: argparse.Namespace, connection: AsyncConnection) -> str:
    player, path = await make_link(connection, arguments.account, Clock().now())
    return (
        f"{await link_base(arguments, connection)}{path}\n"
        f"It sets a new password for {player.name} (/p/{player.id}), once, within "
        f"{LIFETIME_HOURS} hours. Whoever has it can take the account, so send it privately."
    )
