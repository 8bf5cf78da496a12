"""Settled values, written into the shop's table without overwriting what someone else has put there."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.formats.table.columns import Cell
from shopcrawl.shop.formats.table.connection import transaction
from shopcrawl.shop.formats.table.mapping import PushMapping
from shopcrawl.shop.formats.table.meaning import Binding
from shopcrawl.shop.formats.table.model import Change, Conflict, Misfit, PushResult, PushRow
from shopcrawl.shop.formats.table.rows import Cells, ShopTable

_BATCH = 500


def push(
    url: str,
    mapping: PushMapping,
    catalog: Catalog,
    rows: Iterable[PushRow],
    *,
    add: bool,
    dry_run: bool,
    before_commit: Callable[[sa.Connection, PushResult], None] | None = None,
) -> PushResult:
    """All of the result's changes are committed, or an error is raised and none is. A dry run only reads.

    `before_commit` is called with the open transaction once all is written. If it fails, nothing is committed.
    """
    with transaction(url, dry_run=dry_run) as connection:
        job = _Push(ShopTable(connection, mapping), mapping, catalog)
        remaining = iter(rows)
        while batch := list(islice(remaining, _BATCH)):
            job.run(batch, add=add, dry_run=dry_run)
        if before_commit and not dry_run:
            before_commit(connection, job.result)
    return job.result


class _Push:
    def __init__(self, table: ShopTable, mapping: PushMapping, catalog: Catalog) -> None:
        self.result = PushResult()
        self._table, self._mapping, self._catalog = table, mapping, catalog
        self._required = table.required()
        self._bindings = cache(lambda category: dict(self._bind(category)))
        self._binding = cache(
            lambda key, parameter: Binding(parameter, mapping.columns[key], table.columns[key], mapping.language)
        )

    def run(self, batch: list[PushRow], *, add: bool, dry_run: bool) -> None:
        found = self._table.read((row.code for row in batch), lock=not dry_run)
        changed, new = {}, {}
        for row in batch:
            if row.code in found:
                if cells := self._changes(row, found[row.code]):
                    changed[row.code] = cells
            elif add:
                new[row.code] = self._new_row(row)
            else:
                self.result.missing.append(row.code)
        if not dry_run and (changed or new):
            self._table.update(changed)
            self._table.insert(new)
            self._verify(changed | new)

    def _bind(self, category: str | None) -> Iterator[tuple[str, Binding]]:
        parameters = self._catalog.parameters(category)
        for key in self._mapping.columns:
            definitions = set(self._catalog.definitions(key).values())
            if parameter := parameters.get(key) or (definitions.pop() if len(definitions) == 1 else None):
                self._check_unit(key, parameter.unit)
                yield key, self._binding(key, parameter)

    def _check_unit(self, key: str, unit: str | None) -> None:
        """The catalog's unit is no evidence of the column's, and may change between two pushes."""
        target = self._mapping.columns[key]
        if unit and not target.unit and self._table.columns[key].kind != "text":
            example = f"{key}: {{column: {target.column}, unit: {unit}}}"
            raise InputError(
                message(
                    "push.needs_unit",
                    "the column '{column}' holds bare numbers, so the mapping must say in which unit,"
                    " as in '{example}'",
                    column=target.column,
                    example=example,
                )
            )

    def _changes(self, row: PushRow, cells: Cells) -> dict[str, Cell]:
        changes, result = {}, self.result
        for key, binding in self._bindings(row.category).items():
            value, column = row.values.get(key), binding.column.name
            cell = cells.get(column)
            if key in row.pending and (held := binding.held(cell)) and binding.holds(held, None, row.pending[key]):
                result.recovered.add((row.code, key))
            if value is None or not any(map(str.strip, value.settled.values)):
                continue
            wanted, held = binding.wanted(value.settled), binding.held(cell)
            text, is_recovered = wanted.reading.text, (row.code, key) in result.recovered
            if cell == wanted.cell or (held and binding.is_settled(held, value.settled)):
                result.unchanged += 1
                result.unchanged_in[column] += 1
            elif wanted.fault:
                result.misfits.append(Misfit(row.code, key, column, text, wanted.fault))
            elif held and not is_recovered and not binding.holds(held, value.imported, value.pushed):
                result.conflicts.append(Conflict(row.code, key, column, held.text, text))
            else:
                changes[column] = wanted.cell
                result.changes.append(Change(row.code, key, column, held.text if held else None, text))
        return changes

    def _new_row(self, row: PushRow) -> dict[str, Cell]:
        cells = {}
        for column, text in ((self._table.key, row.code), (self._table.name, row.name)):
            if column and text:
                cell = column.from_text(text)
                if cell is None or column.fault(cell):
                    raise InputError(
                        message(
                            "push.row_misfit",
                            "no row can be added for '{code}': '{text}' does not fit '{column}'",
                            code=row.code,
                            text=text,
                            column=column.name,
                        )
                    )
                cells[column.name] = cell
        cells |= self._changes(row, {})
        if missing := [name for name in self._required if name not in cells]:
            raise InputError(
                message(
                    "push.row_incomplete",
                    "no row can be added for '{code}': it has no value for {columns}",
                    code=row.code,
                    columns=", ".join(missing),
                )
            )
        self.result.added.append(row.code)
        return cells

    def _verify(self, written: dict[str, dict[str, Cell]]) -> None:
        """Reads the cells back: a trigger, a row policy or a character set may silently change or drop a value."""
        stored = self._table.read(written, lock=True)
        for code, cells in written.items():
            for column, cell in cells.items():
                if (kept := stored.get(code, {}).get(column)) != cell:
                    raise InputError(
                        message(
                            "push.altered",
                            "nothing was pushed: the database stored '{stored}' in '{column}' of '{code}',"
                            " not '{written}'",
                            stored=str(kept),
                            column=column,
                            code=code,
                            written=str(cell),
                        )
                    )
