"""Connections, the write lock and errors: what differs between SQLite, PostgreSQL and MariaDB."""

import shutil
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, InterfaceError, OperationalError, SQLAlchemyError, StatementError

from shopcrawl.base.errors import ShopcrawlError, how_to_install
from shopcrawl.base.messages import Message, message

LOCK_SECONDS = 300
_CONNECT_SECONDS = 10
_CAUSE_CHARS = 300
# SQLAlchemy's mysql dialect recognises a MariaDB server by itself.
_BACKENDS = {"postgres": "postgresql", "mariadb": "mysql"}
_DRIVERS = {"sqlite": "pysqlite", "postgresql": "psycopg", "mysql": "pymysql"}
_EXTRAS = {"psycopg": "postgresql", "pymysql": "mariadb"}
_POSTGRESQL_LOCK = int.from_bytes(b"shopcraw")
_MYSQL_LOCK = "CONCAT('shopcrawl:', MD5(DATABASE()))"
_POSTGRESQL_FULL = "53100"
_MYSQL_FULL = (1021, 1114)
_MB = 10**6


class StoreError(ShopcrawlError):
    """The database cannot be used. The message holds no password and no page."""


class OutageError(StoreError):
    """The database is down, full or busy. The same work may succeed later."""


class Database:
    def __init__(self, url: str) -> None:
        address = _address(url)
        self._shown = address.set(query={}).render_as_string(hide_password=True)
        self._engine = _engine(address)
        self._file = Path(address.database or "") if address.get_backend_name() == "sqlite" else None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            kind = OutageError if isinstance(error, OperationalError | InterfaceError) else StoreError
            # The whole error quotes statements and rows.
            cause = error.orig if isinstance(error, StatementError) and error.orig else error
            raise kind(self._failure(self._lack_of_space(cause) or _first_line(cause))) from None

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction. Writers take turns, so what one has read stays true, and none can deadlock another."""
        with self.reading() as connection:
            self._lock(connection)
            try:
                yield connection
                connection.commit()
            finally:
                if connection.dialect.name == "mysql" and not connection.invalidated:
                    connection.rollback()
                    connection.exec_driver_sql(f"DO RELEASE_LOCK({_MYSQL_LOCK})")

    def release_space(self, table: sa.Table) -> None:
        """Gives the room of deleted rows back to the disk, by rewriting the table; on SQLite, the whole file."""
        statements = {
            "sqlite": ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"],
            "postgresql": [f"VACUUM FULL {table.name}"],
            "mysql": [f"OPTIMIZE TABLE {table.name}"],
        }
        with self.reading() as connection:
            if connection.dialect.name == "postgresql":
                connection.execution_options(isolation_level="AUTOCOMMIT")
            for statement in statements[connection.dialect.name]:
                result = connection.exec_driver_sql(statement)
                # MariaDB reports a failure as a row.
                for row in result.all() if connection.dialect.name == "mysql" else ():
                    if row.Msg_type == "error":
                        raise StoreError(self._failure(row.Msg_text))
                result.close()

    def _lock(self, connection: sa.Connection) -> None:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        elif connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})")
        elif not connection.exec_driver_sql(f"SELECT GET_LOCK({_MYSQL_LOCK}, {LOCK_SECONDS})").scalar():
            held = message("database.locked", "another writer has held it for {seconds} s", seconds=LOCK_SECONDS)
            raise OutageError(self._failure(held))

    def _failure(self, cause: str) -> Message:
        return message("database.failed", "database {database}: {cause}", database=self._shown, cause=cause)

    def _lack_of_space(self, error: BaseException) -> Message | None:
        """Says so if the driver's error means that there is no room to write."""
        if self._file:
            return _lack_of_local_space(error, self._file.absolute().parent)
        if getattr(error, "sqlstate", None) == _POSTGRESQL_FULL or (error.args and error.args[0] in _MYSQL_FULL):
            return message(
                "database.server_full",
                "the server's disk is full; nothing stored is lost, so free some space there and try again",
            )
        return None


def _lack_of_local_space(error: BaseException, folder: Path) -> Message | None:
    """SQLite reports most writes that find no room as a 'disk I/O error', or as a file that it cannot open."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) or not folder.is_dir():
        return None
    free = shutil.disk_usage(folder).free // _MB
    if code == sqlite3.SQLITE_FULL or not free:
        return message(
            "database.disk_full",
            "the disk is full; nothing stored is lost, so free some space for {folder} and try again",
            folder=folder,
        )
    if code == sqlite3.SQLITE_CANTOPEN:
        return None
    return message(
        "database.cannot_write",
        "the disk refuses to write, with {free} MB of space left: a quota is full, a limit on file size is reached, "
        "or the disk is failing; nothing stored is lost, so make room for {folder} and try again",
        free=free,
        folder=folder,
    )


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0][:_CAUSE_CHARS]


def in_chunks(database: Database, query: sa.Select[Any], key: sa.Column[int], size: int) -> Iterator[list[sa.Row[Any]]]:
    """The rows in the order of `key`, a few at a time. No cursor stays open, so the caller may write in between."""
    query, last = query.order_by(key).limit(size), 0
    while True:
        with database.reading() as connection:
            rows = list(connection.execute(query.where(key > last)))
        if not rows:
            return
        yield rows
        last = rows[-1]._mapping[key]


def upsert(connection: sa.Connection, table: sa.Table, keys: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts the rows in bulk, and overwrites those whose unique `keys` are already there."""
    if not rows:
        return
    insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    others = [column for column in rows[0] if column not in keys]
    if connection.dialect.name == "mysql":
        statement = insert.on_duplicate_key_update({column: insert.inserted[column] for column in others})
    else:
        changes = {column: insert.excluded[column] for column in others}
        statement = insert.on_conflict_do_update(index_elements=keys, set_=changes)
    connection.execute(statement, rows)


def _address(url: str) -> sa.URL:
    try:
        address = sa.make_url(url)
    except (ArgumentError, ValueError):
        raise StoreError(
            message(
                "database.bad_url", "a database URL looks like sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
            )
        ) from None
    given, _, driver = address.drivername.partition("+")
    backend = _BACKENDS.get(given, given)
    if backend not in _DRIVERS:
        raise StoreError(
            message(
                "database.unsupported",
                "'{name}' is no supported database; use sqlite, postgresql or mariadb",
                name=given,
            )
        )
    if backend == "sqlite" and address.database in (None, "", ":memory:"):
        raise StoreError(message("database.no_file", "an SQLite URL needs a file: sqlite:///FILE"))
    if backend != "sqlite" and url.count("@") > 1:
        # The rest of the password would be taken for the host, and shown.
        raise StoreError(message("database.at_sign", "write '@' in the database's user name or password as %40"))
    if backend == "mysql" and not address.database:
        raise StoreError(
            message(
                "database.no_name", "the URL needs a database name: {scheme}://USER:PASSWORD@HOST/NAME", scheme=given
            )
        )
    return address.set(drivername=f"{backend}+{driver or _DRIVERS[backend]}")


def _engine(address: sa.URL) -> sa.Engine:
    driver = address.drivername.partition("+")[2]
    try:
        if address.get_backend_name() == "sqlite":
            return _sqlite_engine(address)
        return _server_engine(address)
    except ImportError:
        package = f"shopcrawl[{_EXTRAS[driver]}]" if driver in _EXTRAS else driver
        raise StoreError(
            message(
                "database.no_driver",
                "the database driver {driver} is missing{hint}",
                driver=driver,
                hint=how_to_install(package),
            )
        ) from None
    except (ArgumentError, ValueError):
        raise StoreError(
            message("database.bad_option", "the database URL names an unknown driver or has a bad option")
        ) from None


def _server_engine(address: sa.URL) -> sa.Engine:
    options = {"connect_timeout": str(_CONNECT_SECONDS)}
    if address.get_backend_name() == "mysql":
        # By default only the first 1,024 bytes of an address are sorted.
        options |= {"charset": "utf8mb4", "init_command": "SET max_sort_length = 16384"}
        options |= {"write_timeout": str(LOCK_SECONDS)}
    else:
        # A server that vanishes without closing its connections must not hang a crawl.
        options |= {"client_encoding": "utf8", "keepalives_idle": "30", "tcp_user_timeout": "60000"}
    return sa.create_engine(
        address.set(query={**options, **address.query}),
        hide_parameters=True,
        pool_pre_ping=True,
        # Dozens of crawls share the server's connections, so each keeps few while it is idle.
        pool_size=2,
        max_overflow=13,
        pool_timeout=LOCK_SECONDS,
        isolation_level="READ COMMITTED" if address.get_backend_name() == "postgresql" else None,
    )


def _sqlite_engine(address: sa.URL) -> sa.Engine:
    # Python's driver looks long for a way to adapt each None, which is a quarter of the cost of an insert.
    sqlite3.register_adapter(type(None), lambda _: None)
    # The driver must not begin transactions: one that starts as a reader cannot wait for the write lock.
    driver = {"timeout": LOCK_SECONDS, "isolation_level": None}
    engine = sa.create_engine(address, hide_parameters=True, pool_timeout=LOCK_SECONDS, connect_args=driver)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + _CONNECT_SECONDS
    while True:
        try:
            connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON")
            return
        except sqlite3.OperationalError as error:
            # Two processes that switch a new file to WAL at once do not wait for each other.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
