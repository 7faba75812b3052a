"""Who imported which game, and from what file."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("game_id", sa.String(12)),
        sa.Column("player_id", sa.String(12), nullable=False),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("imported_ms", sa.BigInteger, nullable=False),
        sa.Column("listing", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_imports"),
        sa.UniqueConstraint("player_id", "digest", name="uq_imports_player_id_digest"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_imports_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_imports_player_id"),
    )
