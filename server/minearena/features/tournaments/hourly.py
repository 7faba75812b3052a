"""The arena that the server holds by itself, every hour."""

from minearena.common.identifiers import new_id
from minearena.engine.protocol.incoming import BoardRequest
from minearena.features.tournaments.model import Tournament
from minearena.features.tournaments.proposal import MOST_PLAYERS, game_settings

EVERY_MS = 60 * 60_000
MINUTES = 30
# In turn, by the hour in UTC.
LEVELS = ("beginner", "intermediate", "beginner", "expert")


def next_arena(now_ms: int) -> Tournament:
    hour = now_ms // EVERY_MS + 1
    level = LEVELS[hour % len(LEVELS)]
    return Tournament(
        id=new_id(),
        title=f"Hourly {level.capitalize()} Arena",
        organiser_id=None,
        format="arena",
        public=True,
        settings=game_settings(BoardRequest(level=level), "arena", public=True),
        starts_ms=hour * EVERY_MS,
        max_players=MOST_PLAYERS["arena"],
        minutes=MINUTES,
        regular_ms=hour * EVERY_MS,
    )
