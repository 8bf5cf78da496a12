"""Leases, the frontier, and what an incremental crawl knows of a page."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
