"""Invitations to the server, its About text, recovery links, and what each login's device is."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.create_table(
        "server_invitations",
        sa.Column("id", sa.String(12), nullable=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("leads_to", sa.Text, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("expires_ms", sa.BigInteger, nullable=False),
        sa.Column("max_uses", sa.Integer, nullable=False),
        sa.Column("uses", sa.Integer, nullable=False),
        sa.Column("revoked", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_server_invitations"),
        sa.UniqueConstraint("token", name="uq_server_invitations_token"),
    )
    op.create_table(
        "admissions",
        sa.Column("player_id", sa.String(12), nullable=False),
        sa.Column("invitation_id", sa.String(12), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_admissions"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_admissions_player_id"),
        sa.ForeignKeyConstraint(
            ["invitation_id"], ["server_invitations.id"], name="fk_admissions_invitation_id"
        ),
    )
    op.create_table(
        "about_text",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_about_text"),
    )
    op.create_table(
        "recovery_links",
        sa.Column("player_id", sa.String(12), nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("expires_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_recovery_links"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_recovery_links_player_id"),
        sa.UniqueConstraint("hash", name="uq_recovery_links_hash"),
    )
    op.create_table(
        "devices",
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("browser", sa.Text),
        sa.Column("system", sa.Text),
        sa.Column("used_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_devices"),
        sa.ForeignKeyConstraint(
            ["hash"], ["tokens.hash"], name="fk_devices_hash", ondelete="CASCADE"
        ),
    )
    op.add_column("arena_identity", sa.Column("address", sa.Text))
