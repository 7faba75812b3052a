"""Random ids, room codes and seeds, and how to read the ones that people type."""

import re
import secrets
import string

from minearena.errors import RefusalError

_ID_ALPHABET = string.ascii_letters + string.digits
_ID_LENGTH = 12
# No vowels, so no words; and nothing that looks like another letter or digit.
_CODE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 6

_ID = re.compile(f"[{_ID_ALPHABET}]{{{_ID_LENGTH}}}")
_CODE = re.compile(f"[{_CODE_ALPHABET}]{{{_CODE_LENGTH}}}")
_ROOM_LINK = re.compile(r"/R/([A-Z0-9]+)")
_SEPARATORS = re.compile(r"[\s\-\u200b\ufeff]")


def new_id() -> str:
    return _random_text(_ID_ALPHABET, _ID_LENGTH)


def new_room_code() -> str:
    return _random_text(_CODE_ALPHABET, _CODE_LENGTH)


def new_seed() -> str:
    return secrets.token_hex(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def read_room_code(text: str) -> str:
    """The code in what someone typed or pasted: any letter case, spaces, or a whole link."""
    links = _ROOM_LINK.findall(text.upper())
    code: str = links[-1] if links else _SEPARATORS.sub("", text.upper())
    if not _CODE.fullmatch(code):
        raise RefusalError(
            "no_such_room",
            f"That is not a room code. A code has {_CODE_LENGTH} letters and digits, like 7KQ2MX.",
        )
    return code


def _random_text(alphabet: str, length: int) -> str:
    number = secrets.randbelow(len(alphabet) ** length)
    characters = []
    for _ in range(length):
        number, digit = divmod(number, len(alphabet))
        characters.append(alphabet[digit])
    return "".join(characters)
