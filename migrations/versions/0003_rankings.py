"""Ladders, ratings, and what profiles show."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

LADDER_NAME = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _create_players_table(
        "ladder_entries",
        sa.Column("ladder", LADDER_NAME),
        sa.Column("game_id", sa.String(12), nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("achieved_ms", sa.BigInteger, nullable=False),
        key=["ladder"],
    )
    op.create_index(
        "ix_ladder_entries_order", "ladder_entries", ["ladder", "score", "achieved_ms", "player_id"]
    )
    op.create_table(
        "ladder_counts",
        sa.Column("ladder", LADDER_NAME),
        sa.Column("shift", sa.Integer),
        sa.Column("bucket", sa.BigInteger),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("ladder", "shift", "bucket", name="pk_ladder_counts"),
        sqlite_with_rowid=False,
    )
    _create_players_table(
        "ratings",
        sa.Column("level", sa.Text),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        key=["level"],
    )
    _create_players_table(
        "rating_changes",
        sa.Column("level", sa.Text),
        sa.Column("number", sa.Integer),
        sa.Column("game_id", sa.String(12), nullable=False),
        sa.Column("finished_ms", sa.BigInteger, nullable=False),
        sa.Column("rating_before", sa.Integer, nullable=False),
        sa.Column("rating_after", sa.Integer, nullable=False),
        sa.Column("provisional", sa.Boolean, nullable=False),
        key=["level", "number"],
    )
    op.create_index(
        "ix_rating_changes_game", "rating_changes", ["game_id", "player_id"], unique=True
    )
    _create_players_table(
        "history",
        sa.Column("finished_ms", sa.BigInteger),
        sa.Column("game_id", sa.String(12)),
        key=["finished_ms", "game_id"],
    )
    _create_players_table(
        "tallies",
        sa.Column("mode", sa.Text),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        key=["mode"],
    )
    _create_players_table(
        "rivalries",
        sa.Column("rival_id", sa.String(12)),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        key=["rival_id"],
    )
    op.create_index("ix_rivalries_most_played", "rivalries", ["player_id", "games", "rival_id"])


def _create_players_table(name: str, *columns: sa.schema.SchemaItem, key: list[str]) -> None:
    op.create_table(
        name,
        sa.Column("player_id", sa.String(12)),
        *columns,
        sa.PrimaryKeyConstraint("player_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{name}_player_id"),
        sqlite_with_rowid=False,
    )
