"""Print or replace the text of the About page."""

import argparse
import sys
from functools import partial

from minearena.cli.database_job import run_in_transaction
from minearena.cli.flags import add_database_flags
from minearena.common.errors import RefusalError
from minearena.common.text import verbatim
from minearena.features.hosting.about import read_text, write_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", help="the new text, or - to read it from standard input")
    add_database_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.text is None:
        print(run_in_transaction(arguments, read_text, writing=False))
        return
    text = _read_input() if arguments.text == "-" else arguments.text
    kept = run_in_transaction(arguments, partial(write_text, text=text), writing=True)
    print("The page /about now shows this text." if kept else "The page /about now has no text.")


def _read_input() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RefusalError("bad_request", verbatim("The text must be in UTF-8.")) from None
