"""Bring the database up to this release's schema."""

import argparse

from minearena.cli.database_job import run_on
from minearena.cli.flags import add_database_flags, prepared_database_url
from minearena.store.migrate import migrate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    before, after = run_on(prepared_database_url(arguments), migrate)
    if before == after:
        print(f"The database is up to date, at schema {after}.")
    elif before is None:
        print(f"Set up the database, at schema {after}.")
    else:
        print(f"Migrated the database from schema {before} to {after}.")
