"""Friends, blocks, and who is online."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    _create_pairs("friendships", "friend_id")
    _create_pairs("friend_requests", "other_id", sa.Column("at_ms", sa.BigInteger, nullable=False))
    _create_pairs("ignores", "other_id", sa.Column("blocked", sa.Boolean, nullable=False))
    _create_pairs(
        "invitations",
        "other_id",
        sa.Column("room", sa.String(6), nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("declined", sa.Boolean, nullable=False),
    )
    for table in ("friend_requests", "ignores", "invitations"):
        op.create_index(f"ix_{table}_other_id", table, ["other_id"])
    op.create_table(
        "hidden_players",
        sa.Column("player_id", sa.String(12)),
        sa.Column("since_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_hidden_players"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_hidden_players_player_id"),
    )


def _create_pairs(table: str, other: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("player_id", sa.String(12)),
        sa.Column(other, sa.String(12)),
        *columns,
        sa.PrimaryKeyConstraint("player_id", other, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{table}_player_id"),
        sa.ForeignKeyConstraint([other], ["players.id"], name=f"fk_{table}_{other}"),
    )
