"""Tournaments, when they recur, who entered and who casts them, and their games."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    false,
)

from minearena.store.tables import metadata, players

# Each has exactly one tournament that has not started, which is the pattern for the next.
schedules = Table(
    "tournament_schedules",
    metadata,
    Column("id", String(12), primary_key=True),
    Column("club_id", String(12), ForeignKey("clubs.id"), nullable=False, index=True),
    # A digit for each, with 0 for Monday.
    Column("weekdays", String(7), nullable=False),
    # After midnight, in the club's time zone.
    Column("minute", Integer, nullable=False),
)

# Whoever changes a tournament or its entrants locks its row first. Whoever enters, starts or
# cancels a club's tournament locks the club before that.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(12), primary_key=True),
    Column("title", Text, nullable=False),
    Column("organiser_id", ForeignKey(players.c.id), index=True),
    Column("format", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("settings", Text, nullable=False),
    Column("starts_ms", BigInteger, nullable=False),
    Column("max_players", Integer, nullable=False),
    Column("minutes", Integer),
    Column("best_of", Integer),
    Column("rounds", Integer),
    Column("elimination", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Column("round", Integer, nullable=False),
    # Being unique is what schedules a regular arena once, however many nodes try.
    Column("regular_ms", BigInteger, unique=True),
    # Its places may have moved: a scheduler is to award its trophies again, and tell its followers.
    Column("stale", Boolean, nullable=False, server_default=false(), index=True),
    # The ids of the nodes' leases at its last step, with spaces between.
    Column("leases", Text, nullable=False, server_default=""),
    Column("club_id", String(12), ForeignKey("clubs.id")),
    Column("schedule_id", ForeignKey(schedules.c.id)),
    Column("day", String(10)),
    Index("ix_tournaments_state", "state", "starts_ms"),
    Index("ix_tournaments_club", "club_id", "state", "starts_ms"),
    Index("ix_tournaments_schedule", "schedule_id", "day", unique=True),
)

entrants = Table(
    "tournament_entrants",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    Column("seed", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("marks", Text, nullable=False),
    Column("out_round", Integer),
    Column("room", String(6)),
    Column("last_rival", String(12)),
    Column("free_since_ms", BigInteger, nullable=False),
    Column("played", Boolean, nullable=False, server_default=false()),
    Column("unlisted", Boolean, nullable=False, server_default=false()),
    Column("knows_casters", Boolean, nullable=False, server_default=false()),
    # The `Totals` of the marks, so that the database can sort the standings.
    Column("lasted", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("best_ms", Integer),
    Column("games", Integer, nullable=False),
    # 1 to 3: a copy of the podium, for profiles and lists.
    Column("trophy", Integer),
)

casters = Table(
    "tournament_casters",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    # After the start. The row stays, since someone who has seen boards must not enter.
    Column("dismissed", Boolean, nullable=False),
)

heats = Table(
    "tournament_heats",
    metadata,
    # Its game's `fixture`. Games are public, and the id of a tournament by link is not.
    Column("id", String(12), primary_key=True),
    Column("tournament_id", ForeignKey(tournaments.c.id), nullable=False),
    Column("round", Integer, nullable=False),
    Column("room", String(6), nullable=False, index=True),
    # Set in the transaction that stores the result.
    Column("game_id", String(12), index=True),
    Column("counted", Boolean, nullable=False),
    # An outage of ours may have kept a player from it.
    Column("outage", Boolean, nullable=False, server_default=false()),
    Index("ix_tournament_heats_open", "tournament_id", "counted"),
)
