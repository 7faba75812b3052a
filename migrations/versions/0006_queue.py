import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "tickets",
        sa.Column("id", sa.String(12), nullable=False),
        sa.Column("player_id", sa.String(12)),
        sa.Column("level", sa.Text, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("since_ms", sa.BigInteger, nullable=False),
        sa.Column("room", sa.String(6)),
        sa.Column("renewed_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_tickets"),
        sa.UniqueConstraint("id", name="uq_tickets_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_tickets_player_id"),
    )
