"""Sealed races, and everyone's attempt at each."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
)

from minearena.store.tables import metadata, players

sealed_races = Table(
    "sealed_races",
    metadata,
    # Whoever knows this can enter, so games, which anyone may look up, name the fixture instead.
    Column("id", String(12), primary_key=True),
    Column("fixture", String(12), nullable=False, unique=True),
    # Null once the host has been deleted.
    Column("host_id", ForeignKey(players.c.id), index=True),
    Column("club_id", String(12), ForeignKey("clubs.id")),
    Column("settings", Text, nullable=False),
    Column("closes_ms", BigInteger, nullable=False),
    Column("seed", Text, nullable=False),
    Column("layout", LargeBinary, nullable=False),
    Index(None, "club_id", "closes_ms"),
)

# The primary key is what gives a player one attempt.
sealed_attempts = Table(
    "sealed_attempts",
    metadata,
    Column("race_id", ForeignKey(sealed_races.c.id, ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    # Who sat in the game: the player, or a guest who has since logged in as them.
    Column("played_as", String(12), nullable=False, index=True),
    # An attempt has a room while it is under way, and the rest once it is over.
    Column("room", String(6)),
    Column("game_id", String(12)),
    # Lower is better. A void game has none.
    Column("score", Integer),
    # The second at which each leg was done, as a JSON array.
    Column("splits", Text),
)
