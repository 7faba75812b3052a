"""Arenas, knockouts and rounds."""

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    pass
