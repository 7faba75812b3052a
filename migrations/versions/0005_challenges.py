"""Challenge links, and everyone's attempt at each."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.String(12)),
        sa.Column("player_id", sa.String(12), nullable=False),
        sa.Column("game_id", sa.String(12), nullable=False),
        sa.Column("start_x", sa.Integer, nullable=False),
        sa.Column("start_y", sa.Integer, nullable=False),
        sa.Column("ghost", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_challenges"),
        sa.UniqueConstraint("player_id", "game_id", name="uq_challenges_player_id_game_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_challenges_player_id"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_challenges_game_id"),
    )
    op.create_table(
        "challenge_attempts",
        sa.Column("challenge_id", sa.String(12)),
        sa.Column("player_id", sa.String(12), index=True),
        sa.Column("room", sa.String(6)),
        sa.Column("game_id", sa.String(12)),
        sa.Column("score", sa.Integer),
        sa.PrimaryKeyConstraint("challenge_id", "player_id", name="pk_challenge_attempts"),
        sa.ForeignKeyConstraint(
            ["challenge_id"],
            ["challenges.id"],
            name="fk_challenge_attempts_challenge_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_challenge_attempts_player_id"
        ),
    )
    op.create_index(
        "ix_challenge_attempts_challenge_id_score_player_id",
        "challenge_attempts",
        ["challenge_id", "score", "player_id"],
    )
