"""The shop's products, their pages and their settled values."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
