"""What each player has done of each lesson."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "lesson_progress",
        sa.Column("player_id", sa.String(12)),
        sa.Column("lesson", sa.String(32)),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("best_ms", sa.Integer),
        sa.Column("last_ms", sa.Integer, nullable=False),
        sa.Column("last_mistakes", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "lesson", name="pk_lesson_progress"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_lesson_progress_player_id"),
    )
