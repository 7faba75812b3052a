"""A tournament's casters, and whether each entrant has been told of them."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    op.create_table(
        "tournament_casters",
        sa.Column("tournament_id", sa.String(12)),
        sa.Column("player_id", sa.String(12)),
        sa.Column("dismissed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name="pk_tournament_casters"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_tournament_casters_tournament_id"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_tournament_casters_player_id"
        ),
    )
    op.create_index("ix_tournament_casters_player_id", "tournament_casters", ["player_id"])
    op.add_column(
        "tournament_entrants",
        sa.Column("knows_casters", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("ix_tournament_heats_room", "tournament_heats", ["room"])
