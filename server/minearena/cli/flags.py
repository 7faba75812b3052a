"""Flags that can also be given as `MINEARENA_<FLAG>`, and the ones that name the database."""

import argparse
import os
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from minearena.errors import RefusalError
from minearena.store.database import read_database_url

SQLITE_FILE = "minearena.sqlite3"


def add_flag(
    parser: argparse.ArgumentParser, flag: str, default: str | None = None, **options: Any
) -> None:
    variable = "MINEARENA_" + flag.removeprefix("--").replace("-", "_").upper()
    options["help"] += f" [${variable}" + (f", default {default}]" if default else "]")
    # argparse checks a default that is text just as it checks a given value.
    parser.add_argument(flag, default=os.environ.get(variable, "").strip() or default, **options)


def add_database_flags(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "--data-dir", "data", metavar="DIR", help="where the SQLite database lives")
    add_flag(parser, "--database-url", metavar="URL", help="use PostgreSQL: postgresql://...")


def database_url(arguments: argparse.Namespace) -> URL:
    if arguments.database_url:
        return read_database_url(arguments.database_url)
    folder = Path(arguments.data_dir).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefusalError("bad_flag", f"Cannot make {folder}: {error.strerror}.") from None
    return URL.create("sqlite+aiosqlite", database=str(folder / SQLITE_FILE))
