"""When each former guest logged in to their account."""

import sqlalchemy as sa
from alembic import op

revision = "0038"
down_revision = "0037"


def upgrade() -> None:
    op.add_column("former_guests", sa.Column("logged_in_ms", sa.BigInteger))
