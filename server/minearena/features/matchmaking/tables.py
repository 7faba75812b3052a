from sqlalchemy import BigInteger, Column, Double, ForeignKey, String, Table, Text

from minearena.store.tables import metadata, players

# One row for each waiting player, so nobody can meet themselves.
tickets = Table(
    "tickets",
    metadata,
    # New for each `queue`, which is how a node learns that another tab has replaced its ticket.
    Column("id", String(12), nullable=False, unique=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("level", Text, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("since_ms", BigInteger, nullable=False),
    # The duel's room, once the player is paired.
    Column("room", String(6)),
    # When its node last vouched for it, on the database's clock.
    Column("renewed_ms", BigInteger, nullable=False),
    # The other levels that it waits at, as JSON. They share the row, so it is paired only once.
    Column("also", Text, nullable=False, server_default="[]"),
    # The one player whom it asks for. Such a ticket is answered at once, and meets nobody else.
    Column("rival", String(12)),
)
