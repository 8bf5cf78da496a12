"""The rows under a header, as products."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, as_message, joined, message
from shopcrawl.shop.formats.headers import key, keys
from shopcrawl.shop.formats.importing.carriers import delivery_fields
from shopcrawl.shop.formats.importing.cells import (
    Day,
    Number,
    Row,
    became_date,
    loss,
    lost_cell,
    no_code,
    no_product,
    value_is_date,
)
from shopcrawl.shop.formats.importing.checks import merged
from shopcrawl.shop.formats.importing.layout import Column, Layout
from shopcrawl.shop.formats.importing.shoptet_offer import with_offer
from shopcrawl.shop.formats.importing.slots import measured, pinned
from shopcrawl.shop.formats.notices import at_row, left_blank, placed, retype
from shopcrawl.shop.formats.own_prices import unmistakable
from shopcrawl.shop.formats.product import AXIS, DELIVERY_DATE, PARENT, SLOT, SLOT_UNIT, Attribute, ShopProduct, Warn
from shopcrawl.shop.formats.texts import split

# An address may itself hold a comma or a semicolon.
_BETWEEN_URLS = re.compile(r"(?<![\s,;|])[,;|]?\s[\s,;|]*|[,;|](?=https?://|www\.)")


Skip = Callable[[Message, list[str]], None]


def products_in(header: list[str], rows: Iterable[Row], warn: Warn, skip: Skip | None = None) -> Iterator[ShopProduct]:
    """A bad row is an error, unless there is `skip` to be told of its fault and its cells."""
    layout = Layout(header)
    if layout.unread:
        warn(
            message(
                "import.unread_columns",
                "not imported as parameters: {names}; head a column 'parameter: NAME' to import it",
                names=", ".join(layout.unread),
            )
        )
    products = _products(_RowReader(layout, warn), (row for row in rows if row[1] != header), skip)
    return _gathered(products) if "" in layout.parts else products


def _products(reader: "_RowReader", rows: Iterable[Row], skip: Skip | None) -> Iterator[ShopProduct]:
    for number, cells in rows:
        try:
            if product := reader.product(at_row(number), cells):
                yield product
        except InputError as error:
            if not skip:
                raise
            skip(as_message(error), cells)


def _gathered(products: Iterable[ShopProduct]) -> Iterator[ShopProduct]:
    """Joins the adjacent rows of one code, in a table that has a row for each parameter."""
    for _, group in groupby(products, key=lambda product: product.code):
        first, *rest = group
        for other in rest:
            if other.name not in (None, first.name) or other.gtin not in (None, first.gtin):
                cause = message(
                    "import.other_identity",
                    "{other} gives the code '{code}' another name or EAN",
                    other=first.place,
                    code=first.code,
                )
                raise InputError(placed(other.place, cause))
        attributes = merged([attribute for each in (first, *rest) for attribute in each.attributes])
        yield replace(first, attributes=attributes, urls=tuple(url for each in (first, *rest) for url in each.urls))


class _RowReader:
    def __init__(self, layout: Layout, warn: Warn) -> None:
        self._layout, self._warn = layout, warn
        self._dated = set(layout.roles.get(DELIVERY_DATE, ()))
        self._untitled = [index for index, title in enumerate(layout.titles) if not title]

    def product(self, place: Message, cells: list[str]) -> ShopProduct | None:
        layout = self._layout
        self._pad(place, cells)
        found = {role: text for role in layout.roles if role != "urls" and (text := self._text(place, cells, role))}
        number = found.pop("woocommerce.id", "")
        code = found.pop("code", None) or (f"id:{number}" if number.isdecimal() else None)
        # Such as a rule under the header, or a row of units with a dash for the code and the name.
        is_filler = code and not key(code) and (sum(map(bool, cells)) == 1 or found.get("name") == code)
        is_filler = is_filler and not key(found.get("gtin", ""))
        if not code or key(code) in keys("totals") or is_filler:
            if not code and sum(map(bool, cells)) > 1 and key(next(filter(None, cells))) not in keys("totals"):
                raise InputError(placed(place, no_code(layout.titles[layout.roles["code"][0]])))
            self._warn(placed(place, no_product(next(filter(None, cells)))))
            return None
        attributes = self._attributes(place, cells)
        if "variation" in found.get("woocommerce.type", "") or "woocommerce.parent" in found:
            attributes = [
                _axis(each) if each.from_platform and SLOT not in each.options else each for each in attributes
            ]
        if found.get(PARENT, code) != code:
            attributes = [_axis(each) if each.name in layout.axes else each for each in attributes]
        if "shoptet.group" in found or "woocommerce.parent" in found:
            attributes = list(map(pinned, attributes))
        ways = {name: str(cell) for name, index in layout.carriers.items() if (cell := self._cell(place, cells, index))}
        found |= delivery_fields(ways, lambda cause: self._warn(left_blank(place, cause)))
        identity = [found.pop(role, None) for role in ("name", "gtin", "brand", "mpn", "category")]
        name, gtin, brand, mpn, category = identity
        fields = (
            layout.fields | found | ({"woocommerce.attributes": "all"} if layout.woocommerce and layout.parts else {})
        )
        fields = with_offer(fields) if layout.shoptet else fields
        urls = self._urls(place, cells)
        return ShopProduct(code, name, gtin, brand, mpn, category, urls, merged(attributes), fields, place)

    def _pad(self, place: Message, cells: list[str]) -> None:
        """Fills a short row up to the header's width, and refuses a cell under no header."""
        width = len(self._layout.titles)
        cells += [""] * (width - len(cells))
        for index in (*self._untitled, *range(width, len(cells))):
            if cells[index]:
                cause = message(
                    "import.untitled_column",
                    "'{text}' is in column {number}, which has no header; "
                    "name the column, or put a value that holds the separator in quotes",
                    text=cells[index][:40],
                    number=index + 1,
                )
                raise InputError(placed(place, cause))

    def _cell(self, place: Message, cells: list[str], index: int) -> str:
        cell, column = cells[index], self._layout.titles[index]
        if isinstance(cell, Day) and index in self._layout.roles["code"]:
            cause = message("import.code_is_date", "the code is the date {date}", date=str(cell))
            raise InputError(placed(place, retype(cause)))
        if isinstance(cell, Day) and index not in self._dated:
            self._dated.add(index)
            cause = message(
                "import.dates",
                "'{column}' has dates, such as {date}; if it should not, format the column as text and enter it again",
                column=column,
                date=str(cell),
            )
            self._warn(placed(place, cause))
        if lost := loss(cell):
            if index in self._layout.roles["code"]:
                raise InputError(placed(place, message("import.lost_code", "the code {cause}", cause=lost)))
            self._warn(left_blank(place, lost_cell(column, lost)))
            return ""
        return cell

    def _text(self, place: Message, cells: list[str], role: str) -> str:
        indexes = self._layout.roles[role]
        texts = {str(text) for index in indexes if (text := self._cell(place, cells, index))}
        if len(texts) > 1:
            titles = joined((f"'{self._layout.titles[index]}'" for index in indexes), message("import.and", " and "))
            cause = message(
                "import.columns_differ",
                "the columns {columns} both give the {role}, and differ; rename or remove one",
                columns=titles,
                role=role,
            )
            raise InputError(placed(place, cause))
        text = texts.pop() if texts else ""
        if role == "price" and any(isinstance(cells[index], Number) for index in indexes):
            return unmistakable(text)
        if role in ("code", "mpn") and became_date(text):
            cause = message(
                "import.code_like_date",
                "a spreadsheet may have made the date {date} of the {role}",
                date=text,
                role=role,
            )
            self._warn(placed(place, cause))
        return text

    def _urls(self, place: Message, cells: list[str]) -> tuple[str, ...]:
        texts = (self._cell(place, cells, index) for index in self._layout.roles.get("urls", ()))
        return tuple(url for text in texts for part in _BETWEEN_URLS.split(text) if (url := part.strip(",;|")))

    def _attributes(self, place: Message, cells: list[str]) -> list[Attribute]:
        layout = self._layout
        found = [self._attribute(place, cells, column) for column in layout.attributes if cells[column.index]]
        for parts in layout.parts.values():
            if cells[parts["values"]]:
                found.append(self._attribute(place, cells, self._numbered(place, cells, parts)))
        for index in layout.properties:
            name, _, value = map(str.strip, self._cell(place, cells, index).partition(";"))
            if name and value:
                found.append(Attribute(name, (value,), from_platform=True))
            elif name:
                cause = message(
                    "import.bad_property", "'{column}' is not of the form name;value", column=layout.titles[index]
                )
                self._warn(left_blank(place, cause))
        return list(filter(None, found))

    def _numbered(self, place: Message, cells: list[str], parts: dict[str, int]) -> Column:
        """The column of values that goes with `Attribute N name`, under the name that this row gives it."""
        name = str(self._cell(place, cells, parts["name"]))
        if not name:
            column = self._layout.titles[parts["name"]]
            cause = message("import.blank_name", "'{column}' is blank, but its value is not", column=column)
            raise InputError(placed(place, cause))
        if not self._layout.woocommerce:
            return Column(parts["values"], name)
        options = {part: str(cells[index]) for part, index in parts.items() if part not in ("name", "values")}
        return Column(parts["values"], name, options, ",", from_platform=True)

    def _attribute(self, place: Message, cells: list[str], column: Column) -> Attribute | None:
        cell = self._cell(place, cells, column.index)
        if became_date(cell):
            self._warn(left_blank(place, value_is_date(column.name, cell)))
            return None
        if cell and SLOT_UNIT in column.options:
            return measured(column.name, str(cell), column.options)
        numbers = (cell.value,) if isinstance(cell, Number) else ()
        values = split(str(cell), column.mark) if column.mark and not numbers else (str(cell),)
        if not any(values):
            return None
        return Attribute(column.name, values, dict(column.options), numbers=numbers, from_platform=column.from_platform)


def _axis(attribute: Attribute) -> Attribute:
    """Customers choose by it, so it is public, and goes out as it was imported."""
    return pinned(replace(attribute, options=attribute.options | {SLOT: AXIS}, from_platform=True))
