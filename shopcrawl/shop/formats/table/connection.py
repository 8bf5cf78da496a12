"""One transaction on the shop's own database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.store.database import Database, StoreError

LOCK_SECONDS = 30


class _ShopDatabase(Database):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        address = self._engine.url
        if address.get_backend_name() == "sqlite":
            if not Path(address.database or "").is_file():
                raise StoreError(
                    message("push.no_file", "database {database}: there is no such file", database=self._shown)
                )
            # Our own store's engine would switch the shop's file to another journal mode for good.
            options = {"timeout": LOCK_SECONDS, "isolation_level": None}
            self._engine = sa.create_engine(address, hide_parameters=True, connect_args=options)


@contextmanager
def transaction(url: str, *, dry_run: bool) -> Iterator[sa.Connection]:
    with closing(_ShopDatabase(url)) as database, database.reading() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN" if dry_run else "BEGIN IMMEDIATE")
        elif connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
        else:
            _prepare_mariadb(connection)
        yield connection
        if not dry_run:
            connection.commit()


def _prepare_mariadb(connection: sa.Connection) -> None:
    # Many shops run without the strict mode, in which a value that does not fit is cut.
    connection.exec_driver_sql(
        "SET SESSION sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES'), "
        f"innodb_lock_wait_timeout = {LOCK_SECONDS}, lock_wait_timeout = {LOCK_SECONDS}"
    )
    # With it, locking a row that has changed since the push began is error 1020, while the push must read the new
    # value. READ COMMITTED would do as well, but cannot write on a server with binlog_format=STATEMENT.
    if connection.exec_driver_sql("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'").first():
        connection.exec_driver_sql("SET SESSION innodb_snapshot_isolation = OFF")
