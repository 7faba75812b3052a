"""Daily boards, attempts and tallies."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "daily_boards",
        sa.Column("day", sa.Date),
        sa.Column("challenge", sa.Text),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("layout", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("day", "challenge", name="pk_daily_boards"),
    )
    op.create_table(
        "daily_attempts",
        sa.Column("player_id", sa.String(12)),
        sa.Column("day", sa.Date),
        sa.Column("challenge", sa.Text),
        sa.Column("room", sa.String(6), nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("game_id", sa.String(12)),
        sa.Column("time_ms", sa.Integer),
        sa.Column("mistakes", sa.Integer),
        sa.Column("flagless", sa.Boolean),
        sa.Column("guest", sa.Boolean),
        sa.PrimaryKeyConstraint("player_id", "day", "challenge", name="pk_daily_attempts"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_daily_attempts_player_id"),
    )
    op.create_index(
        "ix_daily_attempts_order",
        "daily_attempts",
        ["day", "challenge", "time_ms", "mistakes", "player_id", "guest", "flagless"],
    )
    op.create_table(
        "daily_tallies",
        sa.Column("day", sa.Date),
        sa.Column("challenge", sa.Text),
        sa.Column("from_ms", sa.Integer),
        sa.Column("guest", sa.Boolean),
        sa.Column("flagless", sa.Boolean),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint(
            "day", "challenge", "from_ms", "guest", "flagless", name="pk_daily_tallies"
        ),
        sqlite_with_rowid=False,
    )
