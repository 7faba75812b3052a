"""Clubs, their members, the players they removed, and their links."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(12)),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
    )
    _create_list_of_players(
        "club_members",
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("joined_ms", sa.BigInteger, nullable=False),
    )
    _create_list_of_players("club_removals", sa.Column("removed_ms", sa.BigInteger, nullable=False))
    op.create_table(
        "club_invites",
        sa.Column("invite", sa.Text),
        sa.Column("club_id", sa.String(12), nullable=False),
        sa.Column("expires_ms", sa.BigInteger),
        sa.Column("replaced_ms", sa.BigInteger),
        sa.PrimaryKeyConstraint("invite", name="pk_club_invites"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_invites_club_id"),
    )
    op.create_index("ix_club_invites_club_id", "club_invites", ["club_id"])


def _create_list_of_players(table: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("club_id", sa.String(12)),
        sa.Column("player_id", sa.String(12)),
        *columns,
        sa.PrimaryKeyConstraint("club_id", "player_id", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name=f"fk_{table}_club_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{table}_player_id"),
    )
    op.create_index(f"ix_{table}_player_id", table, ["player_id"])
