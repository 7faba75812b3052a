"""What makes a player an account, and what guards it."""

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

from minearena.store.tables import metadata, players, results, tokens

accounts = Table(
    "accounts",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("name_key", Text, nullable=False, unique=True),
    Column("likeness", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("registered_ms", BigInteger, nullable=False),
    # When it declared itself a bot.
    Column("bot_since_ms", BigInteger),
)

# The names that guests chose, so that a new account can find its namesakes.
guest_names = Table(
    "guest_names",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("name_key", Text, nullable=False, index=True),
    Column("likeness", Text, nullable=False, index=True),
)

# At most one row: how many whole hours the arena has run.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("hours", Integer, nullable=False),
)

# The hour of that count in which a guest was last seen, or was last found to have something stored.
guest_visits = Table(
    "guest_visits",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("hour", Integer, nullable=False, index=True),
)

# Without it, deleting a guest would read every result.
Index("ix_results_player_id", results.c.player_id)

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("hash", LargeBinary, primary_key=True),
)

# An account has one link at most.
recovery_links = Table(
    "recovery_links",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("expires_ms", BigInteger, nullable=False),
)

# The latest use of an account's login. No address is kept, and no more of the browser than this.
devices = Table(
    "devices",
    metadata,
    Column("hash", ForeignKey(tokens.c.hash, ondelete="CASCADE"), primary_key=True),
    Column("browser", Text),
    Column("system", Text),
    Column("used_ms", BigInteger, nullable=False),
)

# A token with no row here is a login.
api_tokens = Table(
    "api_tokens",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("id", String(12), primary_key=True),
    Column("hash", ForeignKey(tokens.c.hash, ondelete="CASCADE"), nullable=False, unique=True),
    Column("label", Text, nullable=False),
)

# Each wrong guess moves `forgiven_ms` further ahead. Once that time has come the row means nothing.
guesses = Table(
    "guesses",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("forgiven_ms", BigInteger, nullable=False),
)
