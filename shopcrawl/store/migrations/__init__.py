"""Brings a database's schema up to date. A migration is `versions/NNNN_what.py`, and NNNN is its revision."""

from pathlib import Path

import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.store.database import Database, StoreError

VERSION_TABLE = "shopcrawl_version"
FOLDER = Path(__file__).parent
REVISIONS = sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))


def migrate(database: Database) -> None:
    with database.reading() as connection:
        if _revision(connection) == REVISIONS[-1]:
            return
    # Slow to import, and seldom needed.
    from alembic import command, config

    with database.writing() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(settings, "head")


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision is not None and revision not in REVISIONS:
        raise StoreError(
            message(
                "database.too_new",
                "the database comes from a newer shopcrawl (schema {schema}, "
                "while this release knows {known}); upgrade shopcrawl",
                schema=revision,
                known=REVISIONS[-1],
            )
        )
    return revision
