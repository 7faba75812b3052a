import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "luck_checks",
        sa.Column("game_id", sa.String(12)),
        sa.Column("due_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_luck_checks"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_luck_checks_game_id"),
    )
    op.create_index("ix_luck_checks_due_ms", "luck_checks", ["due_ms"])
    op.create_table(
        "marks",
        sa.Column("player_id", sa.String(12)),
        sa.Column("game_id", sa.String(12)),
        sa.Column("reason", sa.Text),
        sa.Column("figure", sa.Double, nullable=False),
        sa.Column("marked_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game_id", "reason", name="pk_marks"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_marks_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_marks_game_id"),
    )
    op.create_index("ix_marks_marked_ms", "marks", ["marked_ms"])
