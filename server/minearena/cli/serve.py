"""Run the server."""

import argparse
import asyncio
import logging
import signal
from contextlib import closing
from urllib.parse import urlsplit

from uvicorn.loops.auto import auto_loop_factory

from minearena.cli.flags import add_database_flags, add_flag, database_url
from minearena.clock import Clock
from minearena.web.config import Config
from minearena.web.invitation import invitation_for, own_url
from minearena.web.server import serving
from minearena.workers import Workers

_DEFAULT_PORTS = {"http": 80, "https": 443}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "--host", "127.0.0.1", type=str.strip, help="0.0.0.0 lets other devices in")
    add_flag(parser, "--port", "8000", type=_port, help="0 picks a free one")
    add_database_flags(parser)
    add_flag(parser, "--redis-url", metavar="URL", help="share presence through Redis: redis://...")
    add_flag(
        parser,
        "--address-limits",
        "on",
        type=_switch,
        metavar="on|off",
        help="off lifts the limits for each address, for load tests and large venues",
    )
    add_flag(
        parser,
        "--public-url",
        type=_origin,
        metavar="URL",
        help="the address for invitations, behind a tunnel or proxy",
    )


def run(arguments: argparse.Namespace) -> None:
    config = Config(
        database_url=database_url(arguments),
        host=arguments.host,
        port=arguments.port,
        redis_url=arguments.redis_url or None,
        address_limits=arguments.address_limits,
        public_url=arguments.public_url,
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("minearena").setLevel(logging.INFO)
    with closing(Workers()) as workers, asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(_serve_until_stopped(config, workers))


async def _serve_until_stopped(config: Config, workers: Workers) -> None:
    loop = asyncio.get_running_loop()
    stopping = asyncio.Event()
    async with serving(config, Clock(), workers) as arena:
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stopping.set))
        print(_greeting(arena.config), flush=True)
        await stopping.wait()


def _greeting(config: Config) -> str:
    invitation = invitation_for(config)
    if invitation.reach == "loopback":
        advice = "Only this computer can reach it. To let your network in: --host 0.0.0.0"
    else:
        advice = f"Friends reach it at {invitation.base}"
    return f"Minearena is running at {own_url(config)}\n{advice}"


def _port(text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) <= 5 and int(digits) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(digits)


def _switch(text: str) -> bool:
    choice = text.strip().lower()
    if choice not in ("on", "off"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither on nor off")
    return choice == "on"


def _origin(text: str) -> str:
    """In the form in which a browser names an origin."""
    try:
        url = urlsplit(text.strip().lower())
        default_port = url.port == _DEFAULT_PORTS[url.scheme]
    except (ValueError, KeyError):
        url = None
    if url is None or not url.hostname or "@" in url.netloc:
        raise argparse.ArgumentTypeError(f"{text!r} must look like https://mines.example.org")
    if url.path.strip("/") or url.query or url.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} has a path, but Minearena serves from the root")
    return f"{url.scheme}://{url.netloc.rpartition(':')[0] if default_port else url.netloc}"
