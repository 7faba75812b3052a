"""List the server's players."""

import argparse
from functools import partial

import msgspec
from sqlalchemy.ext.asyncio import AsyncConnection

from minearena.cli import values
from minearena.cli.database_job import run_in_transaction
from minearena.cli.flags import add_database_flags
from minearena.common.clock import Clock
from minearena.features.hosting.members import ServerMember, listed
from minearena.store.paging import Paging

PAGE_SIZE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "search", nargs="?", default="", help="a part of a name, an id or a link to a profile"
    )
    parser.add_argument(
        "--page",
        type=partial(values.count, 1_000_000),
        default=1,
        metavar="N",
        help=f"a page has {PAGE_SIZE} players, the newest first",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each")
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    paging = Paging(arguments.page, PAGE_SIZE)

    async def read(connection: AsyncConnection) -> tuple[int, list[ServerMember]]:
        return await listed(connection, arguments.search, paging, Clock().now())

    total, members = run_in_transaction(arguments, read, writing=False)
    for member in members:
        print(msgspec.json.encode(member).decode() if arguments.json else _line(member))
    if not arguments.json and not total:
        print("No player fits that search." if arguments.search else "There are no players.")
    elif not arguments.json and len(members) < total:
        print(f"These are {len(members)} of {total}. Use --page to see the others.")


def _line(member: ServerMember) -> str:
    player = member.player
    kind = "bot" if player.bot else "guest" if player.guest else "account"
    notes = [
        f"last played {member.last_played_at:%Y-%m-%d}" if member.last_played_at else "",
        "moderator" if member.moderator else "",
        "banned" if member.banned else "",
        f"invitation: {member.invitation}" if member.invitation else "",
    ]
    line = f"/p/{player.id}  {kind:7}  since {member.joined_at:%Y-%m-%d}  {player.name}"
    return f"{line}  ({', '.join(filter(None, notes))})" if any(notes) else line
