"""The secret that a link carries after its `#`, which a browser sends to no server or proxy."""

import re
import secrets

_TOKEN = "([0-9a-f]{32})"
_MAX_PASTED = 2000
# An IME's wide letters. NFKC would do more, and can make a text 18 times as long.
_NARROWED = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# What a mail or chat program puts into a long link, so that its line can break.
_BREAKS = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+")


def new_link_token() -> str:
    return secrets.token_hex(16)


def token_in(pasted: str, key: str) -> str | None:
    """From a message with a link that ends in `#key=TOKEN`, or the token alone, in any case."""
    text = pasted[:_MAX_PASTED].translate(_NARROWED).lower()
    text = _BREAKS.sub("", text)
    found = re.search(f"{key}(?:=|%3d){_TOKEN}", text) or re.fullmatch(rf"\W*{_TOKEN}\W*", text)
    return found[1] if found else None
