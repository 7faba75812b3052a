"""Friends, blocks, and who is online."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "friendships",
        sa.Column("player_id", sa.String(12)),
        sa.Column("friend_id", sa.String(12)),
        sa.PrimaryKeyConstraint("player_id", "friend_id", name="pk_friendships"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_friendships_player_id"),
        sa.ForeignKeyConstraint(["friend_id"], ["players.id"], name="fk_friendships_friend_id"),
    )
