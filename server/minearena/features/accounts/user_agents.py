"""The browser and the system that a `User-Agent` header names, in a player's words."""

from collections.abc import Mapping

# The first that fits counts, since most browsers also claim to be the ones further down.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "ChromeOS": ("CrOS",),
    "Windows": ("Windows",),
    "macOS": ("Macintosh",),
    "Linux": ("Linux",),
}


def browser_in(user_agent: str) -> str | None:
    return _first_named(_BROWSERS, user_agent)


def system_in(user_agent: str) -> str | None:
    return _first_named(_SYSTEMS, user_agent)


def _first_named(signs: Mapping[str, tuple[str, ...]], user_agent: str) -> str | None:
    return next((name for name in signs if any(sign in user_agent for sign in signs[name])), None)
