"""The shop's table as the database describes it, and the statements that read and write its rows."""

import warnings
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.table.columns import Cell, Column, column_of
from shopcrawl.shop.formats.table.mapping import PushMapping
from shopcrawl.shop.formats.texts import clean, printed

Cells = dict[str, Cell | None]
"""One row's cells, by column name."""

_TRANSACTIONS = sa.text(
    "SELECT t.engine, e.transactions FROM information_schema.tables t "
    "LEFT JOIN information_schema.engines e ON e.engine = t.engine "
    "WHERE t.table_schema = COALESCE(:schema, DATABASE()) AND t.table_name = :name"
)


class ShopTable:
    def __init__(self, connection: sa.Connection, mapping: PushMapping) -> None:
        self._connection, self._title = connection, mapping.table
        inspector = sa.inspect(connection)
        schema, name = _located(inspector, mapping.table)
        # Reflection warns of types and indexes that it does not know, which concern us only in mapped columns.
        with warnings.catch_warnings(action="ignore"):
            self._reflected = {column["name"]: column for column in inspector.get_columns(name, schema)}
            self._primary = inspector.get_pk_constraint(name, schema)["constrained_columns"]
            unique = _unique_columns(inspector, name, schema)
        self._check_transactions(schema, name)
        self.key = self._column(mapping.key)
        self.name = self._column(mapping.name) if mapping.name else None
        self.columns = {parameter: self._column(target.column) for parameter, target in mapping.columns.items()}
        if self.key.name not in unique and len(self._primary) != 1:
            raise InputError(
                message(
                    "push.key_not_unique",
                    "the key '{key}' is not unique in '{table}'; give it a unique index",
                    key=self.key.name,
                    table=self._title,
                )
            )
        # The handle is an indexed column by which rows are found: the key if it is unique, else the primary key.
        handle = self.key.name if self.key.name in unique else self._primary[0]
        self._used = {column.name: column for column in (self.key, self.name, *self.columns.values()) if column}
        self._table = sa.table(
            _quoted(name),
            *(sa.column(_quoted(each)) for each in dict.fromkeys([handle, *self._used])),
            schema=schema and _quoted(schema),
        )
        self._handle = self._table.c[handle]
        self._handles = self._all_handles()

    def read(self, codes: Iterable[str], *, lock: bool) -> dict[str, Cells]:
        handles = [self._handles[code] for code in codes if code in self._handles]
        query = sa.select(*(self._table.c[name] for name in self._used)).where(self._handle.in_(handles))
        query = query.order_by(self._handle)
        found = {}
        for row in self._connection.execute(query.with_for_update() if lock else query):
            cells = {name: column.read(raw) for (name, column), raw in zip(self._used.items(), row, strict=True)}
            found[_code(cells[self.key.name])] = cells
        return found

    def update(self, changes: dict[str, dict[str, Cell]]) -> None:
        """`changes` is by code."""
        for names, codes in _by_columns(changes).items():
            statement = sa.update(self._table).where(self._handle == sa.bindparam("shopcrawl_row"))
            rows = [self._bound(names, changes[code]) | {"shopcrawl_row": self._handles[code]} for code in codes]
            self._connection.execute(statement.values(self._placeholders(names)), rows)

    def insert(self, new: dict[str, dict[str, Cell]]) -> None:
        for names, codes in _by_columns(new).items():
            rows = [self._bound(names, new[code]) for code in codes]
            self._connection.execute(sa.insert(self._table).values(self._placeholders(names)), rows)
        if new:
            keys = [self.key.bound(cells[self.key.name]) for cells in new.values()]
            key = self._table.c[self.key.name]
            for raw, handle in self._connection.execute(sa.select(key, self._handle).where(key.in_(keys))):
                self._handles[_code(self.key.read(raw))] = handle

    def required(self) -> list[str]:
        """The columns that a new row must be given."""
        return [
            name
            for name, column in self._reflected.items()
            if not column["nullable"]
            and column["default"] is None
            and not any(map(column.get, ("autoincrement", "identity", "computed")))
            and not (self.key.dialect == "sqlite" and [name] == self._primary and str(column["type"]) == "INTEGER")
        ]

    def _placeholders(self, names: Sequence[str]) -> dict[Any, Any]:
        return {self._table.c[name]: sa.bindparam(f"shopcrawl_{number}") for number, name in enumerate(names)}

    def _bound(self, names: Sequence[str], cells: dict[str, Cell]) -> dict[str, Any]:
        return {f"shopcrawl_{number}": self._used[name].bound(cells[name]) for number, name in enumerate(names)}

    def _all_handles(self) -> dict[str, Any]:
        """By code. Codes are matched here and not in SQL, where `a1` may equal `A1`, and `A1` the number 0."""
        handles: dict[str, Any] = {}
        for raw, handle in self._connection.execute(sa.select(self._table.c[self.key.name], self._handle)).all():
            code = _code(self.key.read(raw))
            if code in handles:
                raise InputError(
                    message(
                        "push.key_repeated",
                        "the key '{key}' is not unique in '{table}': two rows have '{code}'",
                        key=self.key.name,
                        table=self._title,
                        code=code,
                    )
                )
            if code:
                handles[code] = handle
        return handles

    def _column(self, name: str) -> Column:
        spelled = _spelling(name, self._reflected)
        if spelled is None:
            raise InputError(
                message(
                    "push.no_column",
                    "the table '{table}' has no column '{column}'{hint}",
                    table=self._title,
                    column=name,
                    hint=did_you_mean(name, self._reflected),
                )
            )
        if "computed" in self._reflected[spelled]:
            raise InputError(
                message("push.computed_column", "the column '{column}' is computed by the database", column=name)
            )
        return column_of(self._reflected[spelled], self._connection.dialect.name)

    def _check_transactions(self, schema: str | None, name: str) -> None:
        if self._connection.dialect.name != "mysql":
            return
        for engine, transactions in self._connection.execute(_TRANSACTIONS, {"schema": schema, "name": name}).all():
            if transactions != "YES":
                raise InputError(
                    message(
                        "push.no_transactions",
                        "the table '{table}' is {engine}, which cannot undo a failed push; make it InnoDB",
                        table=name,
                        engine=engine,
                    )
                )


def _located(inspector: sa.Inspector, title: str) -> tuple[str | None, str]:
    names = inspector.get_table_names()
    if name := _spelling(title, names):
        return None, name
    schema, _, rest = title.partition(".")
    if rest and schema in inspector.get_schema_names() and (name := _spelling(rest, inspector.get_table_names(schema))):
        return schema, name
    raise InputError(
        message(
            "push.no_table", "the database has no table '{table}'{hint}", table=title, hint=did_you_mean(title, names)
        )
    )


def _unique_columns(inspector: sa.Inspector, name: str, schema: str | None) -> set[str | None]:
    groups: list[Sequence[str | None]] = [inspector.get_pk_constraint(name, schema)["constrained_columns"]]
    groups += [constraint["column_names"] for constraint in inspector.get_unique_constraints(name, schema)]
    for index in inspector.get_indexes(name, schema):
        if index["unique"] and not any(option.endswith("_where") for option in index.get("dialect_options", ())):
            groups.append(index["column_names"])
    return {group[0] for group in groups if len(group) == 1}


def _spelling(name: str, names: Iterable[str]) -> str | None:
    matches = [each for each in names if clean(each).lower() == clean(name).lower()]
    return name if name in matches else matches[0] if len(matches) == 1 else None


def _quoted(name: str) -> sa.quoted_name:
    return sa.quoted_name(name, quote=True)


def _code(cell: Cell | None) -> str:
    return printed(cell, ".") if isinstance(cell, Decimal) else cell or ""


def _by_columns(rows: dict[str, dict[str, Cell]]) -> dict[tuple[str, ...], list[str]]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for code, cells in rows.items():
        groups.setdefault(tuple(cells), []).append(code)
    return groups
