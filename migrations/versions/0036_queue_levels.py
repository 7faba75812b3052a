"""A ticket can wait at several levels, or ask for one rival."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.add_column("tickets", sa.Column("also", sa.Text, nullable=False, server_default="[]"))
    op.add_column("tickets", sa.Column("rival", sa.String(12)))
