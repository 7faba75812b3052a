"""Players' names: any script, but nothing invisible and nothing that turns text around."""

import secrets
import unicodedata

from minearena.errors import RefusalError

MAX_NAME_LENGTH = 32

# Persian, Indic scripts and emoji sequences need these two format characters.
_JOINERS = "\u200c\u200d"
_FORBIDDEN_CATEGORIES = {"Cc", "Cf", "Cs", "Co"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(text: str) -> str:
    # Normalising is quadratic in a run of combining marks, so the size is checked first too.
    if len(text) > 8 * MAX_NAME_LENGTH:
        raise _too_long()
    trimmed = text.removeprefix("\ufeff").strip()
    for character in trimmed:
        forbidden = unicodedata.category(character) in _FORBIDDEN_CATEGORIES
        if (forbidden and character not in _JOINERS) or character in _BLANK_LETTERS:
            raise RefusalError(
                "bad_name",
                f"A name cannot hold control or invisible characters (U+{ord(character):04X}).",
            )
    name = " ".join(unicodedata.normalize("NFC", trimmed).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise RefusalError("bad_name", "The name is empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise _too_long()
    return name


def guest_name() -> str:
    return f"Guest {1000 + secrets.randbelow(9000)}"


def _too_long() -> RefusalError:
    return RefusalError("bad_name", f"A name may have at most {MAX_NAME_LENGTH} characters.")
