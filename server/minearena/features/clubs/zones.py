"""Reads the name of a time zone as people type it."""

from functools import cache
from importlib.resources import files

from minearena.common.errors import RefusalError
from minearena.common.text import gettext

DEFAULT_ZONE = "UTC"


def read_zone(text: str) -> str:
    """Gives the name that `ZoneInfo` takes."""
    zone = _zones().get("_".join(text.lower().split()).replace("_/", "/").replace("/_", "/"))
    if zone is None:
        message = gettext(
            "{typed} is not a time zone. Give one such as Europe/Berlin or UTC.",
            typed=repr(text.strip()[:40]),
        )
        raise RefusalError("bad_zone", message)
    return zone


@cache
def _zones() -> dict[str, str]:
    """The package's list is the same on every node, which the system's need not be."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower(): name for name in names if name != "Factory"}
