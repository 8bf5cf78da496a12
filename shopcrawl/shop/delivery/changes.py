"""The values that a delivery holds, how they differ from the last good one's, and whether that is unusual."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.product import ShopProduct
from shopcrawl.store.snapshots import digest

CODE = "code"
"""The column whose coming or going is that of a whole product."""
_LONGEST_TEXT = 200
_FEW = 3
_MANY = 10

Values = dict[str, str]
"""By column."""


class Change(NamedTuple):
    code: str
    column: str
    old: str | None
    new: str | None


class Lines:
    """JSON lines, gzipped as they come."""

    def __init__(self) -> None:
        self._packed = BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=3)

    def add(self, record: object) -> None:
        self._file.write(f"{json.dumps(record)}\n".encode())

    def packed(self) -> bytes:
        self._file.close()
        return self._packed.getvalue()


def records_in(packed: bytes) -> Iterator[Any]:
    return map(json.loads, gzip.GzipFile(fileobj=BytesIO(packed)))


def changes_in(packed: bytes) -> Iterator[Change]:
    return map(Change._make, records_in(packed))


class Changes:
    """A list of changes, and their counts."""

    def __init__(self) -> None:
        self.lines = Lines()
        self.counts = dict.fromkeys(("added", "changed", "dropped"), 0)
        self.before: Counter[str | None] = Counter()
        """By column, the values that the products which stay had. Under None, those of the products that go."""
        self._alarming: Counter[str | None] = Counter()

    def add(self, change: Change, *, is_routine: bool = False, with_product: bool = False) -> None:
        self.lines.add(change)
        self.counts["added" if change.old is None else "dropped" if change.new is None else "changed"] += 1
        if change.old is not None and not is_routine:
            self._alarming[None if with_product else change.column] += 1

    def alarm(self, percent: float) -> Message | None:
        """Each column is judged too, since one that has gone wrong is a small share of the whole."""
        count, total = self._alarming.total(), self.before.total()
        if 100 * count > percent * total and (count >= _FEW or 2 * count > total):
            return message(
                "delivery.unusual", "{count} of {total} values would be dropped or changed", count=count, total=total
            )
        for column, count in self._alarming.most_common():
            total = self.before[column]
            if column and 100 * count > percent * total and count >= (_FEW if count == total else _MANY):
                return message(
                    "delivery.unusual_column",
                    "{count} of {total} values of '{column}' would be dropped or changed",
                    count=count,
                    total=total,
                    column=column,
                )
        return None


class Comparison:
    """Is shown an edition's products one by one, and compares them with the values that an earlier one left."""

    def __init__(self, earlier: bytes) -> None:
        # As text, which takes a tenth of the memory.
        self._earlier = {code: json.dumps(rest) for code, *rest in records_in(earlier)}
        self._seen: set[str] = set()
        self.ended_fields: dict[str, set[str]] = {}
        """By code, the keys of `fields` that a product once had, and now lacks."""
        self.values, self._changes = Lines(), Changes()

    def see(self, product: ShopProduct) -> None:
        if product.code in self._seen:
            return
        self._seen.add(product.code)
        judged, routine = _values_of(product)
        new, (old, fields) = routine | judged, json.loads(self._earlier.pop(product.code, "[{}, []]"))
        self.values.add((product.code, new, sorted({*fields, *product.fields.keys() & new})))
        if ended := set(fields) - new.keys():
            self.ended_fields[product.code] = ended
        self._changes.before.update(old.keys())
        for column in old | new:
            if old.get(column) != new.get(column):
                change = Change(product.code, column, old.get(column), new.get(column))
                # A sale or a gift may end, but a product keeps a price.
                is_routine = column not in judged and (column in routine or column in ended - {"price"})
                self._changes.add(change, is_routine=is_routine)

    @property
    def products(self) -> int:
        return len(self._seen)

    def finish(self) -> Changes:
        for code, record in self._earlier.items():
            for column, text in json.loads(record)[0].items():
                self._changes.before[None] += 1
                self._changes.add(Change(code, column, text, None), with_product=True)
        self._earlier.clear()
        return self._changes


def _values_of(product: ShopProduct) -> tuple[Values, Values]:
    """Those whose change is judged, and those that the shop changes as a matter of routine, such as price and stock."""
    judged = {CODE: product.code, "name": product.name, "EAN": product.gtin, "brand": product.brand, "MPN": product.mpn}
    routine = {"category": product.category, **product.fields}
    for each in product.attributes:
        columns = judged if each.parameter else routine
        columns[each.name] = "; ".join(filter(None, (columns.get(each.name), *each.values)))
    return _shortened(judged), _shortened(routine)


def _shortened(values: dict[str, str | None]) -> Values:
    return {
        column: text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}… #{digest(text)[:8]}"
        for column, text in values.items()
        if text
    }
