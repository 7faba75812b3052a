"""Each player's choices of look and controls."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "preferences",
        sa.Column("player_id", sa.String(12)),
        sa.Column("name", sa.String(32)),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "name", name="pk_preferences"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_preferences_player_id"),
    )
