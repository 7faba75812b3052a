"""Each player's progress through the rule variants."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "puzzle_solves",
        sa.Column("player_id", sa.String(12)),
        sa.Column("game_id", sa.String(12)),
        sa.Column("variant", sa.String(8), nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("time_ms", sa.Integer, nullable=False),
        sa.Column("flawless", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game_id", name="pk_puzzle_solves"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_puzzle_solves_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_puzzle_solves_game_id"),
    )
    op.create_index("ix_puzzle_solves_game_id", "puzzle_solves", ["game_id"])
