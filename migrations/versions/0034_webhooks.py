"""Each club's webhook, and the queue of its posts."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("club_id", sa.String(12)),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("hint", sa.Text, nullable=False),
        sa.Column("added_by", sa.String(12)),
        sa.Column("digest_since_ms", sa.BigInteger),
        sa.Column("champions_since_ms", sa.BigInteger),
        sa.Column("reminder_since_ms", sa.BigInteger),
        sa.Column("stopped", sa.Text),
        sa.Column("busy_until_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("club_id", name="pk_webhooks"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_webhooks_club_id"),
        sa.ForeignKeyConstraint(["added_by"], ["players.id"], name="fk_webhooks_added_by"),
    )
    op.create_index("ix_webhooks_added_by", "webhooks", ["added_by"])
    op.create_table(
        "webhook_posts",
        sa.Column("club_id", sa.String(12)),
        sa.Column("kind", sa.Text),
        sa.Column("subject", sa.Text),
        sa.Column("queued_ms", sa.BigInteger, nullable=False),
        sa.Column("stale_ms", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("cause", sa.Text),
        sa.Column("status", sa.Integer),
        sa.PrimaryKeyConstraint("club_id", "kind", "subject", name="pk_webhook_posts"),
        sa.ForeignKeyConstraint(["club_id"], ["webhooks.club_id"], name="fk_webhook_posts_club_id"),
    )
    op.create_index("ix_webhook_posts_queued_ms", "webhook_posts", ["queued_ms"])
    op.create_index("ix_webhook_posts_state", "webhook_posts", ["state", "at_ms"])
