"""Chat in rooms, tournaments and the lobby."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "chat_lines",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite")),
        sa.Column("id", sa.String(12), nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("player_id", sa.String(12), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("racing", sa.String(12)),
        sa.PrimaryKeyConstraint("number", name="pk_chat_lines"),
        sa.UniqueConstraint("id", name="uq_chat_lines_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_chat_lines_player_id"),
    )
    for columns in (["player_id"], ["at_ms"], ["channel", "number"]):
        op.create_index(f"ix_chat_lines_{'_'.join(columns)}", "chat_lines", columns)
    running = sa.text("finished_ms IS NULL")
    op.create_index(
        "ix_games_running", "games", ["started_ms"], postgresql_where=running, sqlite_where=running
    )
