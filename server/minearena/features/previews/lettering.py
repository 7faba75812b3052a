"""The font of the pictures that the server draws, and how words are made to suit it."""

import unicodedata
from functools import cache
from pathlib import Path

from PIL import ImageFont

_FONT = Path(__file__).parent / "font/Inter-SemiBold.otf"


@cache
def font_of(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def fitted(text: str, size: int, room: float) -> tuple[str, ImageFont.FreeTypeFont]:
    """Words that are wider than `room` shrink by up to a third, and then are cut short."""
    fitting = int(size * room / max(1, font_of(size).getlength(text)))
    font = font_of(max(size * 2 // 3, min(size, fitting - 1)))
    while len(text) > 1 and font.getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    return text, font


def legible(text: str) -> str:
    """Without the emoji and signs that the font lacks; empty if it lacks a letter or a digit."""
    missing = {character for character in set(text) if not _has_glyph(character)}
    if any(unicodedata.category(character)[0] in "LN" for character in missing):
        return ""
    return " ".join("".join(each for each in text if each not in missing).split())


def _has_glyph(character: str) -> bool:
    return _pixels_of(character) != _pixels_of("\uffff")


def _pixels_of(character: str) -> bytes:
    return bytes(font_of(16).getmask(character))
