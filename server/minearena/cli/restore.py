"""Load a backup into an empty database."""

import argparse
import sys
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import IO

from minearena.cli import values
from minearena.cli.database_job import run_on
from minearena.cli.flags import add_database_flags, prepared_database_url
from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.store.backup_file import BackupReader, check_whole
from minearena.store.restore import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    with _open(arguments.file) as file:
        if file.seekable():
            # A damaged file is refused at once, not after most of it has been loaded.
            check_whole(file)
            file.seek(0)
        backup = BackupReader(file)
        run_on(prepared_database_url(arguments), partial(restore, backup=backup))
    print(f"Rows restored: {backup.rows:,}.")


def _open(name: str) -> AbstractContextManager[IO[bytes]]:
    if name == "-":
        if sys.stdin.isatty():
            raise RefusalError(
                "bad_flag", verbatim("Name a backup, or send one to standard input.")
            )
        return nullcontext(sys.stdin.buffer)
    try:
        return values.path(name).open("rb")
    except OSError as error:
        raise RefusalError("bad_file", verbatim(f"Cannot read {name}: {error.strerror}.")) from None
