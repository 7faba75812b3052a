"""Tournaments for a club's members, and the schedules of those that recur."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "tournament_schedules",
        sa.Column("id", sa.String(12)),
        sa.Column("club_id", sa.String(12), nullable=False),
        sa.Column("weekdays", sa.String(7), nullable=False),
        sa.Column("minute", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournament_schedules"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_tournament_schedules_club_id"),
    )
    op.create_index("ix_tournament_schedules_club_id", "tournament_schedules", ["club_id"])
    # Alembic would add each key in a second statement, which SQLite does not have.
    for column, parent in (("club_id", "clubs"), ("schedule_id", "tournament_schedules")):
        op.execute(
            f"ALTER TABLE tournaments ADD COLUMN {column} VARCHAR(12) "
            f"CONSTRAINT fk_tournaments_{column} REFERENCES {parent} (id)"
        )
    op.add_column("tournaments", sa.Column("day", sa.String(10)))
    op.create_index("ix_tournaments_club", "tournaments", ["club_id", "state", "starts_ms"])
    op.create_index("ix_tournaments_schedule", "tournaments", ["schedule_id", "day"], unique=True)
