"""Invitations to the server, who came by which, and what the operator says of the server."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String, Table, Text

from minearena.store.tables import metadata, players

# A row stays when its invitation is over, so that the link can be told why.
invitations = Table(
    "server_invitations",
    metadata,
    Column("id", String(12), primary_key=True),
    # Not hashed, so that a link can be copied again. It opens less than this database holds.
    Column("token", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    # The path of the page that its link opens.
    Column("leads_to", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("expires_ms", BigInteger, nullable=False),
    Column("max_uses", Integer, nullable=False),
    Column("uses", Integer, nullable=False),
    Column("revoked", Boolean, nullable=False),
)

# It also keeps an invited guest from expiring, who could not simply become a new one.
admissions = Table(
    "admissions",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("invitation_id", ForeignKey(invitations.c.id), nullable=False),
)

# At most one row.
about_text = Table(
    "about_text",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
)
