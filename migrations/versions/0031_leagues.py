"""Clubs' leagues: who played in which month, the rules, and the champions."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.create_table(
        "league_spells",
        sa.Column("club_id", sa.String(12)),
        sa.Column("player_id", sa.String(12)),
        sa.Column("first_month", sa.Date),
        sa.Column("left_month", sa.Date),
        sa.Column("changed_ms", sa.BigInteger, nullable=False),
        sa.Column("amendments", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "player_id", "first_month", name="pk_league_spells"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_league_spells_club_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_league_spells_player_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_league_spells_player_id", "league_spells", ["player_id"])
    op.create_table(
        "league_rules",
        sa.Column("club_id", sa.String(12)),
        sa.Column("first_month", sa.Date),
        sa.Column("rules", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "first_month", name="pk_league_rules"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_league_rules_club_id"),
    )
    op.create_table(
        "league_months",
        sa.Column("club_id", sa.String(12)),
        sa.Column("month", sa.Date),
        sa.Column("members", sa.Integer, nullable=False),
        sa.Column("amendments", sa.Integer, nullable=False),
        sa.Column("champions", sa.Text, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "month", name="pk_league_months"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_league_months_club_id"),
    )
