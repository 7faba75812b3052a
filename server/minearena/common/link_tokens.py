"""The secret that a link carries after its `#`, which a browser sends to no server or proxy."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

_TOKEN = "([0-9a-f]{32})"
_MAX_PASTED = 2000
# What a mail or chat program puts into a long link, so that its line can break.
_BREAKS = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+")


def new_link_token() -> str:
    return secrets.token_hex(16)


def token_in(pasted: str, key: str) -> str | None:
    """From a message with a link that ends in `#key=TOKEN`, or the token alone, in any case."""
    text = unicodedata.normalize("NFKC", unquote(pasted[:_MAX_PASTED])).lower()
    text = _BREAKS.sub("", text)
    found = re.search(f"{key}={_TOKEN}", text) or re.fullmatch(rf"\W*{_TOKEN}\W*", text)
    return found[1] if found else None
