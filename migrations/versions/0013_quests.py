"""Quests, experience, achievements and seasons."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.schema import SchemaItem

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    _create_players_table(
        "quest_progress",
        ("period", "goal"),
        sa.Column("period", sa.Text),
        sa.Column("goal", sa.Text),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("xp", sa.Integer, nullable=False),
        sa.Column("game_id", sa.String(12)),
        sa.Column("reached_ms", sa.BigInteger),
    )
    _create_players_table(
        "quest_games",
        ("game_id",),
        sa.Column("game_id", sa.String(12)),
        sa.Column("finished_ms", sa.BigInteger, nullable=False),
        sa.Column("xp", sa.Integer, nullable=False),
        sa.Column("goals", sa.Text, nullable=False),
    )
    _create_players_table(
        "season_scores",
        ("month",),
        sa.Column("month", sa.String(7)),
        sa.Column("xp", sa.Integer, nullable=False),
    )
    op.create_index("ix_season_scores_order", "season_scores", ["month", "xp", "player_id"])


def _create_players_table(name: str, key: tuple[str, ...], *columns: SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("player_id", sa.String(12)),
        *columns,
        sa.PrimaryKeyConstraint("player_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{name}_player_id"),
        sqlite_with_rowid=False,
    )
