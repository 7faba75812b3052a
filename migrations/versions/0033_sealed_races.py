"""Sealed races, and everyone's attempt at each."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.create_table(
        "sealed_races",
        sa.Column("id", sa.String(12)),
        sa.Column("fixture", sa.String(12), nullable=False),
        sa.Column("host_id", sa.String(12), index=True),
        sa.Column("club_id", sa.String(12)),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("closes_ms", sa.BigInteger, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("layout", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sealed_races"),
        sa.UniqueConstraint("fixture", name="uq_sealed_races_fixture"),
        sa.ForeignKeyConstraint(["host_id"], ["players.id"], name="fk_sealed_races_host_id"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_sealed_races_club_id"),
    )
    op.create_index("ix_sealed_races_club_id_closes_ms", "sealed_races", ["club_id", "closes_ms"])
    op.create_table(
        "sealed_attempts",
        sa.Column("race_id", sa.String(12)),
        sa.Column("player_id", sa.String(12), index=True),
        sa.Column("played_as", sa.String(12), nullable=False, index=True),
        sa.Column("room", sa.String(6)),
        sa.Column("game_id", sa.String(12)),
        sa.Column("score", sa.Integer),
        sa.Column("splits", sa.Text),
        sa.PrimaryKeyConstraint("race_id", "player_id", name="pk_sealed_attempts"),
        sa.ForeignKeyConstraint(
            ["race_id"], ["sealed_races.id"], name="fk_sealed_attempts_race_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_sealed_attempts_player_id"),
    )
