"""Who played in which month and by which rules, so that a finished month can be counted again."""

from sqlalchemy import BigInteger, Column, Date, ForeignKey, Integer, Table, Text

from minearena.store.tables import metadata, players

# A row for each time that a player joined a club. They play in every month at whose end they were
# a member, and in this one if they are one now.
league_spells = Table(
    "league_spells",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    Column("first_month", Date, primary_key=True),
    # The month in which they left, and so no longer play.
    Column("left_month", Date),
    # Grows whenever something that the league shows of the player changes.
    Column("changed_ms", BigInteger, nullable=False),
    # How many of those changes bore on an earlier month.
    Column("amendments", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Each holds from its month until the next row's. Before the first, the defaults hold.
league_rules = Table(
    "league_rules",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("first_month", Date, primary_key=True),
    # As JSON.
    Column("rules", Text, nullable=False),
)

# The outcome of each finished month, which is good while the spells still add up to its counts.
league_months = Table(
    "league_months",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("month", Date, primary_key=True),
    Column("members", Integer, nullable=False),
    Column("amendments", Integer, nullable=False),
    # Players' ids, with spaces between.
    Column("champions", Text, nullable=False),
    Column("points", Integer, nullable=False),
)
