"""Each player's progress through the rule variants."""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
