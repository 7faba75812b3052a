"""The tables of clubs."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, String, Table, Text

from minearena.store.tables import metadata, players

clubs = Table(
    "clubs",
    metadata,
    Column("id", String(12), primary_key=True),
    Column("name", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    Column("role", Text, nullable=False),
    Column("joined_ms", BigInteger, nullable=False),
)

# Players whom an admin removed. No link lets them in until an admin allows it.
club_removals = Table(
    "club_removals",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True, index=True),
    Column("removed_ms", BigInteger, nullable=False),
)

# A club's link, and its last few old ones, so that their holders can be told what happened.
club_invites = Table(
    "club_invites",
    metadata,
    Column("invite", Text, primary_key=True),
    Column("club_id", ForeignKey(clubs.c.id), nullable=False, index=True),
    Column("expires_ms", BigInteger),
    Column("replaced_ms", BigInteger),
)
