"""What a chat program shows for a pasted link. It reads no database, so it tells no secret."""

from html import escape
from typing import NamedTuple


class Preview(NamedTuple):
    title: str
    description: str


_HOME = Preview("Minearena", "Race your friends at Minesweeper, on identical boards.")

# By the first part of the address.
_PREVIEWS = {
    "r": Preview("Join my Minesweeper game", "One board for all of us. No sign-up: tap and play."),
    "c": Preview("Can you beat my time?", "Race my ghost on the very same Minesweeper board."),
    "g": Preview("A game on Minearena", "See the result, and watch it move by move."),
    "t": Preview("A Minesweeper tournament", "Join in, or follow the standings live."),
    "p": Preview("A player on Minearena", "Ratings, best times and recent games."),
    "daily": Preview("The daily Minesweeper", "The same boards for everyone, and one attempt."),
    "variants": Preview("Minesweeper with a twist", "Puzzles with new rules, and never a guess."),
}


def preview_for(section: str) -> Preview:
    return _PREVIEWS.get(section, _HOME)


def preview_tags(preview: Preview, image_url: str) -> list[str]:
    properties = {
        "og:type": "website",
        "og:site_name": _HOME.title,
        "og:title": preview.title,
        "og:description": preview.description,
        "og:image": image_url,
    }
    return [
        f'<meta name="description" content="{escape(preview.description)}">',
        '<meta name="twitter:card" content="summary_large_image">',
        *(f'<meta property="{key}" content="{escape(text)}">' for key, text in properties.items()),
    ]
