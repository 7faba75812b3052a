from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text

from minearena.store.tables import games, metadata, players

best_times = Table(
    "best_times",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("level", Text, primary_key=True),
    Column("no_guess", Boolean, primary_key=True),
    Column("time_ms", Integer, nullable=False),
    Column("game_id", ForeignKey(games.c.id), nullable=False),
)
