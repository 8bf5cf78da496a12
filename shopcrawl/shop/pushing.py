"""Pushes the settled values into the shop's own table, and remembers what it left there."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.exporting import Shelf, as_attribute
from shopcrawl.shop.formats import table
from shopcrawl.shop.formats.product import Attribute
from shopcrawl.shop.formats.table import Change, Conflict, PushMapping, PushResult, PushRow, PushValue
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.attributes import IDENTITY, OwnValues
from shopcrawl.store import Store
from shopcrawl.store.database import Database
from shopcrawl.store.shop import delivery, tables
from shopcrawl.store.shop.bulk import chunks, snapshot
from shopcrawl.store.shop.delivery import Cell, Verdict
from shopcrawl.store.shop.products import Product, all_products, has_products, load_products
from shopcrawl.store.snapshots import digest
from shopcrawl.workspace import Workspace


@dataclass
class Pushed:
    result: PushResult
    """Its conflicts are those that wait for review."""
    kept: int = 0
    """Differences that a person has decided to leave."""
    withdrawn: list[tuple[str, str, str]] = field(default_factory=list)
    """The code, parameter and text of values that were pushed, and are no longer settled."""


def push_values(
    store: Store, workspace: Workspace, url: str, mapping: PushMapping, *, add: bool = False, dry_run: bool = False
) -> Pushed:
    if not has_products(store.database):
        raise InputError("no products have been imported; run 'shopcrawl import FILE' first")
    refresh(store, workspace)
    job = _Job(workspace.catalog, url, mapping)
    with snapshot(store.database) as connection:
        result = table.push(url, mapping, workspace.catalog, job.rows(connection), add=add, dry_run=dry_run)
    waiting = [each for each in result.conflicts if not job.is_kept(each)]
    if not dry_run:
        # Were this to fail, a later push would ask before it changed these cells again.
        job.remember(store.database, result.changes, waiting, result.conflicts)
    return Pushed(replace(result, conflicts=waiting), len(result.conflicts) - len(waiting), job.withdrawn)


class _Job:
    def __init__(self, catalog: Catalog, url: str, mapping: PushMapping) -> None:
        self._shelf, self._own = Shelf(catalog), OwnValues(catalog)
        self._places = {key: f"{mapping.table}.{target.column}" for key, target in mapping.columns.items()}
        self._targets = {key: digest(f"{_server(url)} {place}".lower()) for key, place in self._places.items()}
        self._differing: dict[tuple[str, str], Cell] = {}
        self.withdrawn: list[tuple[str, str, str]] = []

    def rows(self, connection: sa.Connection) -> Iterator[PushRow]:
        for chunk in all_products(connection):
            settled = delivery.settled_meanings(connection, [product.id for product in chunk], self._targets)
            cells = self._cells(connection, chunk)
            for product in chunk:
                imported, known, values = self._imported(product), cells[product.id], {}
                for key, (meaning, _) in settled[product.id].items():
                    attribute = self._shelf.attribute(product.category, meaning)
                    if attribute.values[0]:
                        values[key] = _value(attribute, imported.get(key), known.get(key))
                for key, cell in known.items():
                    if cell.verdict:
                        self._differing[product.code, key] = cell
                    if cell.pushed and key not in values:
                        self.withdrawn.append((product.code, key, cell.pushed))
                yield PushRow(product.code, product.name, values, product.category)

    def is_kept(self, conflict: Conflict) -> bool:
        cell = self._differing.get((conflict.code, conflict.parameter))
        return cell is not None and (cell.verdict, cell.holds) == (Verdict.KEEP, conflict.holds)

    def remember(
        self, database: Database, changes: list[Change], waiting: list[Conflict], conflicts: list[Conflict]
    ) -> None:
        still = {(each.code, each.parameter) for each in conflicts}
        with database.writing() as connection:
            ended = (cell for key, cell in self._differing.items() if key not in still)
            delivery.write_cells(connection, (replace(cell, verdict=None) for cell in ended))
        news: list[Change | Conflict] = [*changes, *waiting]
        for some in chunks(news, 5000):
            with database.writing() as connection:
                delivery.write_cells(connection, list(self._updated(connection, some)))

    def _updated(self, connection: sa.Connection, news: list[Change | Conflict]) -> Iterator[Cell]:
        products = load_products(connection, tables.products.c.code.in_({each.code for each in news}))
        cells, by_code = (
            self._cells(connection, products),
            {each.code: (each.id, self._imported(each)) for each in products},
        )
        for each in news:
            key, (product_id, imported) = each.parameter, by_code[each.code]
            cell = Cell(product_id, key, self._targets[key], self._places[key])
            if isinstance(each, Change):
                yield replace(cell, pushed=each.new, imported=_mark(imported.get(key)))
            else:
                yield replace(
                    cells[product_id].get(key, cell), holds=each.holds, wanted=each.wanted, verdict=Verdict.WAITING
                )

    def _cells(self, connection: sa.Connection, products: list[Product]) -> dict[int, dict[str, Cell]]:
        found: dict[int, dict[str, Cell]] = defaultdict(dict)
        for cell in delivery.load_cells(connection, [each.id for each in products], set(self._targets.values())):
            if self._targets.get(cell.parameter) == cell.target:
                found[cell.product_id][cell.parameter] = cell
        return found

    def _imported(self, product: Product) -> dict[str, Attribute]:
        found = {key: Attribute(key, (text,)) for key in IDENTITY if (text := getattr(product, key))}
        for each in product.attributes:
            if (read := self._own.read(each, product.category)) and read[0] in self._targets:
                found.setdefault(read[0], as_attribute(each))
        return found


def _value(settled: Attribute, imported: Attribute | None, cell: Cell | None) -> PushValue:
    if cell is None:
        return PushValue(settled, imported)
    if cell.verdict == Verdict.OVERWRITE:
        return PushValue(settled, pushed=cell.holds)
    # After a push, a cell that is back at the value imported before it has been changed by someone.
    is_outdated = cell.pushed and cell.imported == _mark(imported)
    return PushValue(settled, None if is_outdated else imported, cell.pushed)


def _mark(imported: Attribute | None) -> str | None:
    return json.dumps([imported.name, imported.values]) if imported else None


def _server(url: str) -> str:
    """Whoever logs in, and however the driver is spelled."""
    try:
        address = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        return ""  # The push itself says what is wrong with it.
    if address.get_backend_name() == "sqlite":
        return str(Path(address.database or "").resolve())
    return f"{address.host}:{address.port}/{address.database}"
