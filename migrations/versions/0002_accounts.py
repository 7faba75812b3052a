"""Accounts, guests' names, recovery codes, API tokens and counts of wrong guesses."""

import sqlalchemy as sa
from alembic import op

from minearena.names import likeness, name_key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "accounts",
        *_player_column("accounts"),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("likeness", sa.Text, nullable=False),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("registered_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_accounts"),
        sa.UniqueConstraint("name_key", name="uq_accounts_name_key"),
        sa.UniqueConstraint("likeness", name="uq_accounts_likeness"),
    )
    op.create_table(
        "recovery_codes",
        *_player_column("recovery_codes"),
        sa.Column("hash", sa.LargeBinary),
        sa.PrimaryKeyConstraint("player_id", "hash", name="pk_recovery_codes"),
    )
    op.create_table(
        "api_tokens",
        *_player_column("api_tokens"),
        sa.Column("id", sa.String(12)),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "id", name="pk_api_tokens"),
        sa.UniqueConstraint("hash", name="uq_api_tokens_hash"),
        sa.ForeignKeyConstraint(
            ["hash"], ["tokens.hash"], name="fk_api_tokens_hash", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "guesses",
        sa.Column("key", sa.LargeBinary),
        sa.Column("forgiven_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_guesses"),
    )
    guest_names = op.create_table(
        "guest_names",
        *_player_column("guest_names"),
        sa.Column("name_key", sa.Text, nullable=False, index=True),
        sa.Column("likeness", sa.Text, nullable=False, index=True),
        sa.PrimaryKeyConstraint("player_id", name="pk_guest_names"),
    )
    guests = op.get_bind().execute(sa.text("SELECT id, name FROM players"))
    rows = [
        {"player_id": player_id, "name_key": name_key(name), "likeness": likeness(name)}
        for player_id, name in guests
    ]
    op.bulk_insert(guest_names, rows)


def _player_column(table: str) -> tuple[sa.Column[str], sa.ForeignKeyConstraint]:
    return (
        sa.Column("player_id", sa.String(12)),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=f"fk_{table}_player_id"),
    )
