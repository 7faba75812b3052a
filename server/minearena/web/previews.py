"""What a chat program shows for a pasted link. It reads no database, so it tells no secret."""

from html import escape
from typing import NamedTuple

from minearena.common.text import Text, gettext, render, verbatim


class Preview(NamedTuple):
    title: Text
    description: Text


_HOME = gettext("Race your friends at Minesweeper, on identical boards.")

# By the first part of the address.
_PREVIEWS = {
    "r": Preview(
        gettext("Join my Minesweeper game"),
        gettext("One board for all of us. No sign-up: tap and play."),
    ),
    "c": Preview(
        gettext("Can you beat my time?"),
        gettext("Race my ghost on the very same Minesweeper board."),
    ),
    "g": Preview(
        gettext("A game on Minearena"), gettext("See the result, and watch it move by move.")
    ),
    "t": Preview(
        gettext("A Minesweeper tournament"), gettext("Join in, or follow the standings live.")
    ),
    "p": Preview(
        gettext("A player on Minearena"), gettext("Ratings, best times and recent games.")
    ),
    "daily": Preview(
        gettext("The daily Minesweeper"), gettext("The same boards for everyone, and one attempt.")
    ),
    "variants": Preview(
        gettext("Minesweeper with a twist"), gettext("Puzzles with new rules, and never a guess.")
    ),
}


def preview_for(section: str, site_name: str) -> Preview:
    return _PREVIEWS.get(section) or Preview(verbatim(site_name), _HOME)


def preview_tags(preview: Preview, site_name: str, image_url: str) -> list[str]:
    properties = {
        "og:type": "website",
        "og:site_name": site_name,
        "og:title": render(preview.title),
        "og:description": render(preview.description),
        "og:image": image_url,
    }
    return [
        f'<meta name="description" content="{escape(render(preview.description))}">',
        '<meta name="twitter:card" content="summary_large_image">',
        *(f'<meta property="{key}" content="{escape(text)}">' for key, text in properties.items()),
    ]
