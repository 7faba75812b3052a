"""The tables of friends."""

from sqlalchemy import Column, ForeignKey, Table

from minearena.store.tables import metadata, players

# A row in each direction.
friendships = Table(
    "friendships",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("friend_id", ForeignKey(players.c.id), primary_key=True),
)
