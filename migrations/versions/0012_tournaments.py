"""Arenas, knockouts and rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(12)),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("organiser_id", sa.String(12)),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("starts_ms", sa.BigInteger, nullable=False),
        sa.Column("max_players", sa.Integer, nullable=False),
        sa.Column("minutes", sa.Integer),
        sa.Column("best_of", sa.Integer),
        sa.Column("rounds", sa.Integer),
        sa.Column("elimination", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("regular_ms", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.UniqueConstraint("regular_ms", name="uq_tournaments_regular_ms"),
        _reference("tournaments", "organiser_id", "players"),
    )
    op.create_index("ix_tournaments_organiser_id", "tournaments", ["organiser_id"])
    op.create_index("ix_tournaments_state", "tournaments", ["state", "starts_ms"])
    op.create_table(
        "tournament_entrants",
        sa.Column("tournament_id", sa.String(12)),
        sa.Column("player_id", sa.String(12)),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("marks", sa.Text, nullable=False),
        sa.Column("out_round", sa.Integer),
        sa.Column("room", sa.String(6)),
        sa.Column("last_rival", sa.String(12)),
        sa.Column("free_since_ms", sa.BigInteger, nullable=False),
        sa.Column("lasted", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("best_ms", sa.Integer),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("trophy", sa.Integer),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name="pk_tournament_entrants"),
        _reference("tournament_entrants", "tournament_id", "tournaments"),
        _reference("tournament_entrants", "player_id", "players"),
    )
    op.create_index("ix_tournament_entrants_player_id", "tournament_entrants", ["player_id"])
    op.create_table(
        "tournament_heats",
        sa.Column("id", sa.String(12)),
        sa.Column("tournament_id", sa.String(12), nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("room", sa.String(6), nullable=False),
        sa.Column("game_id", sa.String(12)),
        sa.Column("counted", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournament_heats"),
        _reference("tournament_heats", "tournament_id", "tournaments"),
    )
    op.create_index("ix_tournament_heats_game_id", "tournament_heats", ["game_id"])
    op.create_index("ix_tournament_heats_open", "tournament_heats", ["tournament_id", "counted"])


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")
