"""Readers of flags' values, for argparse."""

import argparse
import ipaddress
import unicodedata
from pathlib import Path
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_ON, _OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0")
MAX_NAME_LENGTH = 60


def port(text: str) -> int:
    return _number(text, "a port", range(65536))


def workers(text: str) -> int:
    return _number(text, "a number of workers", range(1, 65))


def backups(text: str) -> int:
    return _number(text, "a number of backups", range(1001))


def count(most: int, text: str) -> int:
    return _number(text, "a number", range(1, most + 1))


def path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        # What follows the ~ is no user's name, so it is part of the file's.
        return Path(text)


def networks(text: str) -> tuple[str, ...]:
    try:
        parts = text.replace(",", " ").split()
        named = [ipaddress.ip_network(part, strict=False) for part in parts]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    # This is how a server that listens on `::` sees an IPv4 proxy.
    mapped = [
        f"::ffff:{network.network_address}/{96 + network.prefixlen}"
        for network in named
        if network.version == 4
    ]
    return (*map(str, named), *mapped)


def switch(text: str) -> bool:
    choice = text.strip().lower()
    if choice not in _ON + _OFF:
        raise argparse.ArgumentTypeError(f"{text!r} is neither on nor off")
    return choice in _ON


def server_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise argparse.ArgumentTypeError(f"a name has 1 to {MAX_NAME_LENGTH} characters")
    # Surrogates stand for bytes that are not text in this terminal's encoding.
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise argparse.ArgumentTypeError(f"{text!r} has a character that cannot be shown")
    return name


def origins(text: str) -> tuple[str, ...]:
    return tuple(map(origin, text.replace(",", " ").split()))


def origin(text: str) -> str:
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


def _number(text: str, what: str, allowed: range) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) in allowed):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not {what} from {allowed[0]} to {allowed[-1]}"
        )
    return int(digits)
