"""A table's header row: which column holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from shopcrawl.base.locales import words
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.headers import Header, key, keys, measure_of, read_header
from shopcrawl.shop.formats.importing.carriers import carrier_of
from shopcrawl.shop.formats.importing.shoptet_offer import COLUMNS
from shopcrawl.shop.formats.product import AXIS, FILTER, SLOT, SLOT_UNIT

MAX_TITLE_ROWS = 30
NO_HEADER = message(
    "import.no_header",
    "none of the first {limit} rows is a header with a column for the code, such as 'Kód' or 'SKU'",
    limit=MAX_TITLE_ROWS,
)
_WOOCOMMERCE_MARKS = 3
_SHOPTET_SLOTS = {"variant": AXIS, "filteringproperty": FILTER}


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    name: str
    options: dict[str, str] = field(default_factory=dict)
    mark: str | None = "|"
    """The character between several values in a cell."""
    from_platform: bool = False


def header_score(cells: Sequence[str]) -> int:
    """How many known columns a row names; 0 unless the code is one."""
    roles = {read_header(" ".join(cell.split())).role for cell in cells if cell}
    return len(roles) if "code" in roles else 0


def slot_name(slot: str, unit: str | None = None) -> str:
    """A Czech name for Shoptet's weight or warranty, which its files give no name of their own."""
    name: str = words("cs", "feeds")[slot][0]
    return f"{name} ({unit})" if unit else name


class Layout:
    def __init__(self, cells: Sequence[str]) -> None:
        self.titles = [" ".join(cell.split()) for cell in cells]
        self.roles: dict[str, list[int]] = {}
        self.attributes: list[Column] = []
        self.parts: dict[str, dict[str, int]] = {}
        """The columns `Attribute 1 name`, `Attribute 1 value(s)` and so on: by the number, then by the part."""
        self.properties: list[int] = []
        """Shoptet's columns with `name;value`."""
        self.axes: set[str] = set()
        """The names of the attributes that are axes in a row with a parent's code."""
        self.carriers: dict[str, int] = {}
        self.fields: dict[str, str] = {}
        self.unread: list[str] = []
        """The titles of columns that are not imported, and of which the user is to be told."""
        headers = {index: read_header(title) for index, title in enumerate(self.titles) if title}
        self._sort_parts(headers)
        marks = sum(key(title) in keys("woocommerce") for title in self.titles)
        self.shoptet = any(key(title) == "paircode" for title in self.titles)
        self.full_export = self.shoptet or marks >= _WOOCOMMERCE_MARKS
        self.woocommerce = not self.shoptet and (self.full_export or any(map(self._is_woocommerce, self.parts)))
        strong = {header.role for header in headers.values() if not header.weak}
        # ID is the last resort.
        for index, header in sorted(headers.items(), key=lambda each: key(each[1].name) == "id"):
            taken = header.role in strong or (header.role in self.roles and header.role != "urls")
            self._place(index, header, yields=header.weak and taken)

    def _is_woocommerce(self, number: str) -> bool:
        parts = self.parts[number]
        return len(parts) > 2 or "(" in self.titles[parts["values"]]

    def _sort_parts(self, headers: dict[int, Header]) -> None:
        groups: dict[str, dict[str, int]] = {}
        for index, header in headers.items():
            if header.role == "part":
                groups.setdefault(header.number, {})[header.name] = index
                headers[index] = Header("attribute", self.titles[index])
        self.parts = {number: group for number, group in groups.items() if {"name", "values"} <= group.keys()}
        for group in self.parts.values():
            for index in group.values():
                del headers[index]

    def _place(self, index: int, header: Header, *, yields: bool) -> None:
        """Gives a column its role. It `yields` where a column with a clearer header has that role."""
        title = self.titles[index]
        if self.shoptet and self._place_shoptet(index, header):
            return
        if self.woocommerce and not header.prefix and self._place_woocommerce(index, title, yields=yields):
            return
        if header.prefix == "variant":
            self.axes.add(header.name)
        if carrier := carrier_of(title):
            self.carriers[carrier] = index
        elif header.role == "urls" and yields:
            if "url" not in self.roles:
                self.roles["url"] = [index]
        elif header.role == "private" or (yields and header.role in ("code", "price", "image", "category")):
            self._leave(title, expected=self.full_export)
        elif header.role != "attribute" and not yields:
            self.roles.setdefault(header.role, []).append(index)
        elif self.woocommerce and self.full_export and not header.prefix:
            self._leave(title, expected=":" in title)
        else:
            self.attributes.append(Column(index, header.name))

    def _add_slot(self, index: int, name: str, options: dict[str, str], mark: str | None = None) -> None:
        self.attributes.append(Column(index, name, options, mark, from_platform=True))

    def _leave(self, title: str, *, expected: bool) -> None:
        if not expected:
            self.unread.append(title)

    def _place_woocommerce(self, index: int, title: str, *, yields: bool) -> bool:
        """Returns whether the column is one of WooCommerce's own."""
        if measure := measure_of(title):
            self._add_slot(index, title, {SLOT: measure[0], SLOT_UNIT: measure[1]})
            self.fields[f"woocommerce.{measure[0]}"] = measure[1]
        elif key(title) == "id" and yields:
            self.roles["woocommerce.id"] = [index]
        elif key(title) in keys("woocommerce_type"):
            self.roles["woocommerce.type"] = [index]
        elif key(title) in keys("woocommerce_parent"):
            self.roles["woocommerce.parent"] = [index]
        else:
            own = key(title) in keys("woocommerce") | keys("woocommerce_other")
            return own and read_header(title).role == "attribute"
        return True

    def _place_shoptet(self, index: int, header: Header) -> bool:
        """Returns whether the column is one of Shoptet's own."""
        title = self.titles[index]
        if slot := _SHOPTET_SLOTS.get(header.prefix):
            self._add_slot(index, header.name, {SLOT: slot}, ";" if slot == FILTER else None)
        elif re.fullmatch("textproperty[0-9]*", key(title)):
            self.properties.append(index)
        elif key(title) == "weight":
            self._add_slot(index, slot_name("weight", "kg"), {SLOT: "weight", SLOT_UNIT: "kg"})
        elif key(title) == "warranty":
            self._add_slot(index, slot_name("warranty"), {SLOT: "warranty"})
        elif role := {"paircode": "shoptet.group", "url": "url", **COLUMNS}.get(key(title)):
            self.roles[role] = [index]
        else:
            # Its hundreds of other columns are named like `itemType` and `stock:Praha`.
            own = header.role == "attribute" and not header.prefix and re.fullmatch(r"[a-z][A-Za-z0-9]*(:.*)?", title)
            return bool(own)
        return True
