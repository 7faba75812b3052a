"""The server's address, for the commands that print a link to it."""

import argparse

from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.cli import values
from minearena.cli.flags import add_flag
from minearena.store.identity import last_address

_DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def add_address_flag(parser: argparse.ArgumentParser) -> None:
    about = "the address for links, if not the one that the server last started with"
    add_flag(parser, "--public-url", type=values.origin, metavar="URL", help=about)


async def link_base(arguments: argparse.Namespace, connection: AsyncConnection) -> str:
    return arguments.public_url or await last_address(connection) or _DEFAULT_ADDRESS
