import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "best_times",
        sa.Column("player_id", sa.String(12)),
        sa.Column("level", sa.Text),
        sa.Column("no_guess", sa.Boolean),
        sa.Column("time_ms", sa.Integer, nullable=False),
        sa.Column("game_id", sa.String(12), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "level", "no_guess", name="pk_best_times"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_best_times_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_best_times_game_id"),
    )
