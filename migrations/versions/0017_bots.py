"""When an account declared itself a bot."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("bot_since_ms", sa.BigInteger))
