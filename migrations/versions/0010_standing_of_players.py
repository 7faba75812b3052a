"""Who is a bot or a moderator, and who is muted or banned."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("bot", "moderator"):
        column = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("players", column)
    for name in ("muted_until_ms", "banned_until_ms"):
        op.add_column("players", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
