"""The colours of the client's light theme, and the one palette that all frames share."""

from functools import cache

from PIL import Image, ImageColor

PAGE, SURFACE, TRACK = "#f4f3ef", "#ffffff", "#dcdad2"
TEXT, MUTED, ACCENT = "#1d2430", "#555e6c", "#2558d6"
OPEN, CLOSED, FLAGGED = "#f2f4f8", "#9db7e8", "#cbd9f4"
FLAG, BLAST, MINE = "#d92d35", "#f0525a", "#1f2940"
LIP, COLOURED_OPEN, COLOURED_CLOSED = "#849dd0", "#dccdee", "#9a9ce3"
NUMBERS = ("#1f62d6", "#1a7a3e", "#cc2b31", "#6236b8", "#9c4f06", "#08757f", "#1d2433", "#626c80")
PLAYERS = ("#2563d9", "#c2500a", "#0d7d62", "#b52d83")

# The index after the palette's last, for a pixel that is as it was in the frame before.
UNCHANGED = 255

# What is drawn on what. The smooth edges between them need colours too.
_PAIRS = (
    *((ink, OPEN) for ink in NUMBERS),
    *((ink, COLOURED_OPEN) for ink in NUMBERS[:5]),
    *((ink, PAGE) for ink in (TEXT, MUTED, ACCENT, *PLAYERS)),
    *((ink, CLOSED) for ink in PLAYERS),
    *((ink, FLAGGED) for ink in (FLAG, MINE)),
    *((ink, SURFACE) for ink in (CLOSED, COLOURED_CLOSED, BLAST, *PLAYERS)),
    (MINE, BLAST),
)
_SHADES = 6


@cache
def palette() -> Image.Image:
    flat = (TRACK, LIP, *(colour for pair in _PAIRS for colour in pair))
    colours = [_between(colour, colour, 0) for colour in flat]
    colours += [_between(*pair, shade / _SHADES) for pair in _PAIRS for shade in range(1, _SHADES)]
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for colour in dict.fromkeys(colours) for channel in colour])
    return holder


def _between(one: str, other: str, share: float) -> tuple[int, ...]:
    channels = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return tuple(round(start + (end - start) * share) for start, end in channels)
