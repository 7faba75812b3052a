"""Reports, mutes and bans, the moderators' log, and daily entries that are off the table."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    listed = sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.true())
    op.add_column("daily_attempts", listed)
    op.drop_index("ix_daily_attempts_order")
    op.create_index(
        "ix_daily_attempts_order",
        "daily_attempts",
        ["day", "challenge", "time_ms", "mistakes", "player_id", "guest", "flagless", "listed"],
    )
    op.create_table(
        "sanctions",
        sa.Column("player_id", sa.String(12)),
        sa.Column("kind", sa.Text),
        sa.Column("until_ms", sa.BigInteger, nullable=False, index=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "kind", name="pk_sanctions"),
        _refers("sanctions", "player_id", "players.id"),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.String(12)),
        sa.Column("reporter_id", sa.String(12), nullable=False, index=True),
        sa.Column("player_id", sa.String(12), index=True),
        sa.Column("game_id", sa.String(12), index=True),
        sa.Column("quote", sa.Text),
        sa.Column("line_id", sa.String(12)),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_reports"),
        _refers("reports", "reporter_id", "players.id"),
        _refers("reports", "player_id", "players.id"),
    )
    op.create_index("ix_reports_queue", "reports", ["open", "created_ms"])
    op.create_table(
        "moderation_log",
        sa.Column("id", sa.String(12)),
        sa.Column("at_ms", sa.BigInteger, nullable=False, index=True),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("moderator_id", sa.String(12)),
        sa.Column("player_id", sa.String(12), index=True),
        sa.Column("game_id", sa.String(12)),
        sa.Column("until_ms", sa.BigInteger),
        sa.Column("reason", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_moderation_log"),
        _refers("moderation_log", "moderator_id", "players.id"),
        _refers("moderation_log", "player_id", "players.id"),
    )


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [target], name=f"fk_{table}_{column}")
