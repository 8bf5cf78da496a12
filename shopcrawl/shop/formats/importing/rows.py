"""The rows under a header, as products."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.headers import key, keys
from shopcrawl.shop.formats.importing.cells import AS_TEXT, Day, Number, Row, became_date, loss
from shopcrawl.shop.formats.importing.checks import merged
from shopcrawl.shop.formats.importing.layout import Column, Layout
from shopcrawl.shop.formats.importing.slots import measured, pinned
from shopcrawl.shop.formats.product import AXIS, SLOT, SLOT_UNIT, Attribute, ShopProduct, Warn
from shopcrawl.shop.formats.texts import split

# An address may itself hold a comma or a semicolon.
_BETWEEN_URLS = re.compile(r"(?<![\s,;|])[,;|]?\s[\s,;|]*|[,;|](?=https?://|www\.)")


def products_in(header: list[str], rows: Iterable[Row], warn: Warn) -> Iterator[ShopProduct]:
    layout = Layout(header)
    if layout.unread:
        warn(f"not imported as parameters: {', '.join(layout.unread)}; head a column 'parameter: NAME' to import it")
    reader = _RowReader(layout, warn)
    products = filter(None, (reader.product(f"row {number}", cells) for number, cells in rows if cells != header))
    return _gathered(products) if "" in layout.parts else products


def _gathered(products: Iterable[ShopProduct]) -> Iterator[ShopProduct]:
    """A table with a row for each parameter."""
    for _, group in groupby(products, key=lambda product: product.code):
        first, *rest = group
        for other in rest:
            if other.name not in (None, first.name) or other.gtin not in (None, first.gtin):
                raise InputError(f"{other.place}: {first.place} gives the code '{first.code}' another name or EAN")
        attributes = merged([attribute for each in (first, *rest) for attribute in each.attributes])
        yield replace(first, attributes=attributes, urls=tuple(url for each in (first, *rest) for url in each.urls))


class _RowReader:
    def __init__(self, layout: Layout, warn: Warn) -> None:
        self._layout, self._warn = layout, warn
        self._dated: set[int] = set()
        self._untitled = [index for index, title in enumerate(layout.titles) if not title]

    def product(self, place: str, cells: list[str]) -> ShopProduct | None:
        layout = self._layout
        self._fit(place, cells)
        found = {role: text for role in layout.roles if role != "urls" and (text := self._text(place, cells, role))}
        number = found.pop("woocommerce.id", "")
        code = found.pop("code", None) or (f"id:{number}" if number.isdecimal() else None)
        if not code or key(code) in keys("totals") or (not key(code) and sum(map(bool, cells)) == 1):
            if not code and sum(map(bool, cells)) > 1 and key(next(filter(None, cells))) not in keys("totals"):
                raise InputError(f"{place}: the product has no code in '{layout.titles[layout.roles['code'][0]]}'")
            self._warn(f"{place}: skipped, since '{next(filter(None, cells))[:40]}' is no product with a code")
            return None
        attributes = self._attributes(place, cells)
        if "variation" in found.get("woocommerce.type", "") or "woocommerce.parent" in found:
            attributes = [each if SLOT in each.options else _axis(each) for each in attributes]
        if "shoptet.group" in found or "woocommerce.parent" in found:
            attributes = list(map(pinned, attributes))
        identity = [found.pop(role, None) for role in ("name", "gtin", "brand", "mpn", "category")]
        name, gtin, brand, mpn, category = identity
        fields = (
            layout.fields | found | ({"woocommerce.attributes": "all"} if layout.woocommerce and layout.parts else {})
        )
        urls = self._urls(place, cells)
        return ShopProduct(code, name, gtin, brand, mpn, category, urls, merged(attributes), fields, place)

    def _fit(self, place: str, cells: list[str]) -> None:
        width = len(self._layout.titles)
        cells += [""] * (width - len(cells))
        for index in (*self._untitled, *range(width, len(cells))):
            if cells[index]:
                raise InputError(
                    f"{place}: '{cells[index][:40]}' is in column {index + 1}, which has no header; "
                    "name the column, or put a value that holds the separator in quotes"
                )

    def _cell(self, place: str, cells: list[str], index: int) -> str:
        cell = cells[index]
        if isinstance(cell, Day) and index in self._layout.roles["code"]:
            raise InputError(f"{place}: the code is the date {cell}; {AS_TEXT}")
        if isinstance(cell, Day) and index not in self._dated:
            self._dated.add(index)
            self._warn(
                f"{place}: '{self._layout.titles[index]}' has dates, such as {cell}; if it should not, {AS_TEXT}"
            )
        if cause := loss(cell):
            if index in self._layout.roles["code"]:
                raise InputError(f"{place}: the code {cause}")
            self._warn(f"{place}: left blank: '{self._layout.titles[index]}' {cause}")
            return ""
        return cell

    def _text(self, place: str, cells: list[str], role: str) -> str:
        indexes = self._layout.roles[role]
        texts = {str(text) for index in indexes if (text := self._cell(place, cells, index))}
        if len(texts) > 1:
            titles = " and ".join(f"'{self._layout.titles[index]}'" for index in indexes)
            raise InputError(f"{place}: the columns {titles} both give the {role}, and differ; rename or remove one")
        text = texts.pop() if texts else ""
        if role in ("code", "mpn") and became_date(text):
            self._warn(f"{place}: a spreadsheet may have made the date {text} of the {role}")
        return text

    def _urls(self, place: str, cells: list[str]) -> tuple[str, ...]:
        texts = (self._cell(place, cells, index) for index in self._layout.roles.get("urls", ()))
        return tuple(url for text in texts for part in _BETWEEN_URLS.split(text) if (url := part.strip(",;|")))

    def _attributes(self, place: str, cells: list[str]) -> list[Attribute]:
        layout = self._layout
        found = [self._attribute(place, cells, column) for column in layout.attributes if cells[column.index]]
        for parts in layout.parts.values():
            if cells[parts["values"]]:
                found.append(self._attribute(place, cells, self._numbered(place, cells, parts)))
        for index in layout.properties:
            name, _, value = map(str.strip, self._cell(place, cells, index).partition(";"))
            if name and value:
                found.append(Attribute(name, (value,)))
            elif name:
                self._warn(f"{place}: left blank: '{layout.titles[index]}' is not of the form name;value")
        return list(filter(None, found))

    def _numbered(self, place: str, cells: list[str], parts: dict[str, int]) -> Column:
        name = str(self._cell(place, cells, parts["name"]))
        if not name:
            raise InputError(f"{place}: '{self._layout.titles[parts['name']]}' is blank, but its value is not")
        if not self._layout.woocommerce:
            return Column(parts["values"], name)
        options = {part: str(cells[index]) for part, index in parts.items() if part not in ("name", "values")}
        return Column(parts["values"], name, options, ",")

    def _attribute(self, place: str, cells: list[str], column: Column) -> Attribute | None:
        cell = self._cell(place, cells, column.index)
        if became_date(cell):
            self._warn(f"{place}: left blank: a spreadsheet has made the date {cell} of '{column.name}'; {AS_TEXT}")
            return None
        if cell and SLOT_UNIT in column.options:
            return measured(column.name, str(cell), column.options)
        if isinstance(cell, Number):
            return Attribute(column.name, (str(cell),), dict(column.options), numbers=(cell.value,))
        values = split(str(cell), column.mark) if column.mark else (str(cell),) if cell else ()
        return Attribute(column.name, values, dict(column.options)) if values else None


def _axis(attribute: Attribute) -> Attribute:
    return replace(attribute, options=attribute.options | {SLOT: AXIS})
