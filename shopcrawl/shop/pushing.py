"""Pushes the settled values into the shop's own table, and remembers what it left there.

The shop's database and ours cannot commit together. So a push records each change as pending before the shop's
commit, and confirms it afterwards. If it is killed in between, the next push sees from the cell which of them happened.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.formats import table
from shopcrawl.shop.formats.product import Attribute, as_attribute
from shopcrawl.shop.formats.table import Change, Conflict, PushMapping, PushResult, PushRow, PushValue
from shopcrawl.shop.printing.proofreading import Proofreader
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.attributes import IDENTITY, OwnValues
from shopcrawl.shop.shelf import Shelf
from shopcrawl.store import Store
from shopcrawl.store.database import Database
from shopcrawl.store.shop import delivery, tables
from shopcrawl.store.shop.bulk import chunks, snapshot
from shopcrawl.store.shop.cells import (
    ConflictStatus,
    PushedCell,
    confirm_pending,
    drop_pending,
    load_cells,
    write_cells,
)
from shopcrawl.store.shop.products import Product, all_products, has_products, load_products
from shopcrawl.store.snapshots import digest
from shopcrawl.workspace import Workspace

T = TypeVar("T")
_CELLS_A_STEP = 5000
_Writing = Callable[[], AbstractContextManager[sa.Connection]]


@dataclass
class Pushed:
    result: PushResult
    """Its conflicts are those that wait for review."""
    kept: int = 0
    """Differences that a person has decided to leave."""
    withdrawn: list[tuple[str, str, str]] = field(default_factory=list)
    """The code, parameter and text of values that were pushed, and are no longer settled."""
    warnings: list[Message] = field(default_factory=list)


def push_values(
    store: Store,
    workspace: Workspace,
    url: str,
    mapping: PushMapping,
    *,
    add: bool = False,
    dry_run: bool = False,
    codes: Collection[str] | None = None,
) -> Pushed:
    """With `codes`, only those products."""
    if not has_products(store.database):
        raise InputError(
            message("push.no_products", "no products have been imported; run 'shopcrawl import FILE' first")
        )
    refresh(store, workspace)
    job = _Job(store.database, workspace.catalog, url, mapping)
    with snapshot(store.database) as connection:
        rows, announce = job.rows(connection, codes), partial(job.announce, connection.engine.url)
        result = table.push(url, mapping, workspace.catalog, rows, add=add, dry_run=dry_run, before_commit=announce)
        warnings = _proofread(Proofreader(connection, workspace.catalog), result)
    waiting = [each for each in result.conflicts if not job.is_kept(each)]
    if not dry_run:
        job.confirm()
        job.record_conflicts(result.conflicts, waiting)
    return Pushed(
        replace(result, conflicts=waiting), len(result.conflicts) - len(waiting), job.withdrawn(result), warnings
    )


def _proofread(reader: Proofreader, result: PushResult) -> list[Message]:
    warnings: list[Message] = []
    for each in result.changes:
        reader.read(each.code, [Attribute(each.column, (each.new,), parameter=each.parameter)])
    reader.report(warnings.append)
    return warnings


class _Job:
    """Our own database's side of one push. Its dictionaries of cells are by product code and parameter."""

    def __init__(self, database: Database, catalog: Catalog, url: str, mapping: PushMapping) -> None:
        self._database, self._shelf, self._own = database, Shelf(catalog), OwnValues(catalog)
        self._catalog = catalog
        self._places = {key: f"{mapping.table}.{target.column}" for key, target in mapping.columns.items()}
        self._targets = {key: digest(f"{_server(url)} {place}".lower()) for key, place in self._places.items()}
        self._in_conflict: dict[tuple[str, str], PushedCell] = {}
        self._interrupted: dict[tuple[str, str], PushedCell] = {}
        self._unsettled: dict[tuple[str, str], PushedCell] = {}
        self._announced: list[PushedCell] = []

    def rows(self, connection: sa.Connection, codes: Collection[str] | None) -> Iterator[PushRow]:
        self._shelf.learn_names(connection)
        for chunk in all_products(connection):
            settled = delivery.settled_meanings(connection, [product.id for product in chunk], self._targets)
            cells = self._cells(connection, chunk)
            for product in chunk:
                if codes is None or product.code in codes:
                    yield self._row(product, settled[product.id], cells[product.id])

    def _row(self, product: Product, settled: delivery.Meanings, cells: dict[str, PushedCell]) -> PushRow:
        imported, values, pending = self._imported(product), {}, {}
        for key, (meaning, is_own) in settled.items():
            parameter = self._catalog.parameters(product.category).get(key)
            attribute = self._shelf.attribute(product.category, meaning, parameter.name if parameter else key)
            if attribute.values[0]:
                attribute = replace(attribute, shown=()) if is_own else attribute
                values[key] = _value(attribute, imported.get(key), cells.get(key))
        for key, cell in cells.items():
            if cell.verdict:
                self._in_conflict[product.code, key] = cell
            if cell.pending:
                self._interrupted[product.code, key], pending[key] = cell, cell.pending
            if key not in values:
                self._unsettled[product.code, key] = cell
        return PushRow(product.code, product.name, values, product.category, pending)

    def is_kept(self, conflict: Conflict) -> bool:
        """Whether a person has decided to leave the cell as it is."""
        cell = self._in_conflict.get((conflict.code, conflict.parameter))
        return cell is not None and (cell.verdict, cell.holds) == (ConflictStatus.KEEP, conflict.holds)

    def withdrawn(self, result: PushResult) -> list[tuple[str, str, str]]:
        texts = {key: cell.pending if key in result.recovered else cell.pushed for key, cell in self._unsettled.items()}
        return [(*key, text) for key, text in texts.items() if text]

    def announce(self, own_url: sa.URL, shop: sa.Connection, result: PushResult) -> None:
        """Before the shop's commit: resolves what an interrupted push left pending, and makes the changes pending."""
        # If both are one SQLite file, the shop's transaction holds its only write lock.
        writing: _Writing = (
            (lambda: nullcontext(shop)) if _is_one_file(own_url, shop.engine.url) else self._database.writing
        )
        committed = [cell for key, cell in self._interrupted.items() if key in result.recovered]
        uncommitted = [cell for key, cell in self._interrupted.items() if key not in result.recovered]
        _in_steps(writing, committed, confirm_pending)
        _in_steps(writing, uncommitted, drop_pending)
        _in_steps(writing, result.changes, self._make_pending)

    def confirm(self) -> None:
        """After the shop's commit."""
        _in_steps(self._database.writing, self._announced, confirm_pending)

    def record_conflicts(self, conflicts: list[Conflict], waiting: list[Conflict]) -> None:
        """Puts the waiting ones up for review, and forgets the earlier ones that are no longer among `conflicts`."""
        still = {(each.code, each.parameter) for each in conflicts}
        ended = [replace(cell, verdict=None) for key, cell in self._in_conflict.items() if key not in still]
        _in_steps(self._database.writing, ended, lambda connection, some: write_cells(connection, some, "verdict"))
        _in_steps(self._database.writing, waiting, self._ask_about)

    def _make_pending(self, connection: sa.Connection, changes: list[Change]) -> None:
        products = load_products(connection, tables.products.c.code.in_({each.code for each in changes}))
        by_code = {each.code: (each.id, self._imported(each)) for each in products}
        cells = []
        for each in changes:
            product_id, imported = by_code[each.code]
            mark = _mark(imported.get(each.parameter))
            cells.append(self._cell(product_id, each.parameter, pending=each.new, pending_imported=mark))
        write_cells(connection, cells, "pending", "pending_imported")
        self._announced += cells

    def _ask_about(self, connection: sa.Connection, conflicts: list[Conflict]) -> None:
        ids, status = delivery.product_ids(connection, {each.code for each in conflicts}), ConflictStatus.WAITING
        cells = [
            self._cell(ids[each.code], each.parameter, holds=each.holds, wanted=each.wanted, verdict=status)
            for each in conflicts
        ]
        write_cells(connection, cells, "holds", "wanted", "verdict")

    def _cell(self, product_id: int, key: str, **columns: str | None) -> PushedCell:
        return PushedCell(product_id, key, self._targets[key], self._places[key], **columns)

    def _cells(self, connection: sa.Connection, products: list[Product]) -> dict[int, dict[str, PushedCell]]:
        found: dict[int, dict[str, PushedCell]] = defaultdict(dict)
        for cell in load_cells(connection, [each.id for each in products], set(self._targets.values())):
            if self._targets.get(cell.parameter) == cell.target:
                found[cell.product_id][cell.parameter] = cell
        return found

    def _imported(self, product: Product) -> dict[str, Attribute]:
        found = {key: Attribute(key, (text,)) for key in IDENTITY if (text := getattr(product, key))}
        for each in product.attributes:
            if (read := self._own.read(each, product.category)) and read[0] in self._targets:
                found.setdefault(read[0], as_attribute(each))
        return found


def _in_steps(writing: _Writing, things: Iterable[T], write: Callable[[sa.Connection, list[T]], None]) -> None:
    """In short transactions, so that a running crawl does not wait long."""
    for some in chunks(things, _CELLS_A_STEP):
        with writing() as connection:
            write(connection, some)


def _value(settled: Attribute, imported: Attribute | None, cell: PushedCell | None) -> PushValue:
    if cell is None:
        return PushValue(settled, imported)
    if cell.verdict == ConflictStatus.OVERWRITE:
        return PushValue(settled, pushed=cell.holds)
    # After a push, a cell that is back at the value imported before it has been changed by someone.
    is_outdated = cell.pushed and cell.imported == _mark(imported)
    return PushValue(settled, None if is_outdated else imported, cell.pushed)


def _mark(imported: Attribute | None) -> str | None:
    """An imported value as `PushedCell.imported` keeps it."""
    return json.dumps([imported.name, imported.values]) if imported else None


def _is_one_file(one: sa.URL, other: sa.URL) -> bool:
    are_files = one.get_backend_name() == other.get_backend_name() == "sqlite"
    return are_files and Path(one.database or "").samefile(other.database or "")


def _server(url: str) -> str:
    """Names the shop's database alike whoever logs in, and however the driver is spelled."""
    try:
        address = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        return ""  # The push itself says what is wrong with it.
    if address.get_backend_name() == "sqlite":
        return str(Path(address.database or "").resolve())
    return f"{address.host}:{address.port}/{address.database}"
