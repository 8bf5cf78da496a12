"""Column types that behave alike on SQLite, PostgreSQL and MariaDB. Migrations use them, so they never change."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Context, Decimal
from typing import Any

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, LargeBinary, Numeric, String, Text, Time, TypeDecorator
from sqlalchemy.dialects import mysql, sqlite
from sqlalchemy.types import TypeEngine

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SMALLEST = Decimal("1e-10")
_LIMIT = 10**18
_DOUBLE = Context(prec=15)

# MariaDB's default collation would take 'Weight' for 'weight'.
TABLE_OPTIONS: dict[str, Any] = {"mysql_engine": "InnoDB", "mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}


def storable_text(text: str) -> str:
    """PostgreSQL refuses NUL, and UTF-8 has no lone surrogates."""
    return _UNSTORABLE.sub("\ufffd", text)


def storable_number(number: Decimal) -> Decimal | None:
    """Rounded so that every database gives it back unchanged; None where it is out of range."""
    if not number.is_finite() or abs(number) >= _LIMIT or 0 < abs(number) < _SMALLEST:
        return None
    return number if number == int(number) else _DOUBLE.plus(number.quantize(_SMALLEST))


class LongText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        if dialect.name == "mysql":
            return mysql.LONGTEXT()
        return Text(collation="C" if dialect.name == "postgresql" else None)

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable_text(value)


class Moment(TypeDecorator[datetime]):
    """In UTC, to the microsecond."""

    impl = DateTime
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        return mysql.DATETIME(fsp=6) if dialect.name == "mysql" else DateTime(timezone=True)

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Number(TypeDecorator[Decimal]):
    """Read back with no trailing zeros, and with none of the noise of SQLite's binary fractions."""

    impl = Numeric(30, 10)
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[Decimal | None], Any] | None:
        return _for_sqlite if dialect.name == "sqlite" else None

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Decimal | None]:
        return _plain


def _for_sqlite(number: Decimal | None) -> float | None:
    if number is None:
        return None
    return int(number) if number == int(number) else float(number)


def _plain(stored: Decimal | float | None) -> Decimal | None:
    return None if stored is None else Decimal(f"{Decimal(str(stored)).normalize():f}")


def name(length: int) -> String:
    """Sorted by code point everywhere."""
    return String(length).with_variant(String(length, collation="C"), "postgresql")


ID = BigInteger().with_variant(Integer(), "sqlite")
# Without the microseconds, so that SQLite's text equals '19:30:00'.
HOUR = Time().with_variant(sqlite.TIME(truncate_microseconds=True), "sqlite")  # type: ignore[no-untyped-call]
BLOB = LargeBinary().with_variant(mysql.LONGBLOB(), "mysql")
