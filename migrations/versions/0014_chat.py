"""Chat in rooms, tournaments and the lobby."""

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    pass
