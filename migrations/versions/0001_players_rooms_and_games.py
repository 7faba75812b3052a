"""Players, rooms, games and results."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(12)),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("games_played", sa.Integer, nullable=False, server_default="0"),
        sa.Column("wins", sa.Integer, nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.LargeBinary),
        sa.Column("player_id", sa.String(12), nullable=False, index=True),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_tokens"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_tokens_player_id"),
    )
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("beat_ms", sa.BigInteger, nullable=False),
        sa.Column("clock_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_nodes"),
    )
    op.create_table(
        "rooms",
        sa.Column("code", sa.String(6)),
        sa.Column("roster", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, index=True),
        sa.Column("down_since_ms", sa.BigInteger),
        sa.PrimaryKeyConstraint("code", name="pk_rooms"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(12)),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("players", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("generator", sa.Integer, nullable=False),
        sa.Column("layout", sa.LargeBinary),
        sa.Column("started_ms", sa.BigInteger, nullable=False),
        sa.Column("finished_ms", sa.BigInteger),
        sa.Column("interrupted", sa.Boolean),
        sa.Column("void", sa.Boolean),
        sa.Column("log", sa.LargeBinary),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    op.create_table(
        "journal",
        sa.Column("game_id", sa.String(12)),
        sa.Column("sequence", sa.Integer),
        sa.Column("command", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "sequence", name="pk_journal"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        sa.Column("game_id", sa.String(12)),
        sa.Column("player_id", sa.String(12)),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("played_ms", sa.Integer, nullable=False),
        sa.Column("opened", sa.Integer, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("points", sa.Integer),
        sa.Column("left_clicks", sa.Integer, nullable=False),
        sa.Column("right_clicks", sa.Integer, nullable=False),
        sa.Column("chords", sa.Integer, nullable=False),
        sa.Column("solved_bbbv", sa.Integer),
        sa.Column("hints", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("nf", sa.Boolean),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_results"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_results_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_results_player_id"),
    )
