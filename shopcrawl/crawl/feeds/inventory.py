"""The first pass over a feed. Nothing is stored before the whole of it is known to be sound."""

import pickle
from collections import deque
from collections.abc import Iterator
from decimal import Decimal
from typing import IO

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.sites.entries import entry_html
from shopcrawl.shop.formats.headers import read_header
from shopcrawl.shop.formats.notices import placed
from shopcrawl.shop.formats.product import SECTION, Attribute, ShopProduct
from shopcrawl.shop.formats.suppliers import Faults
from shopcrawl.shop.formats.texts import printed

_LAST_KEPT = 2


class Inventory:
    """A feed's entries, kept in a temporary file. Only their keys are in memory."""

    def __init__(self, spool: IO[bytes], faults: Faults, language: str | None) -> None:
        self._spool, self.faults, self._language = spool, faults, language
        self._contents: dict[str, tuple[int, int]] = {}
        """By key, a hash of what the entry says and one of its price."""
        self._clashing: set[str] = set()
        self._unpriced: set[str] = set()
        self.last: deque[str] = deque(maxlen=_LAST_KEPT)
        """The keys of the last entries."""

    def __len__(self) -> int:
        return len(self._contents) - len(self._clashing)

    def mentions(self, key: str) -> bool:
        """Whether the entry is in the feed, even if it cannot be read."""
        return key in self._contents or key in self.faults.mentioned

    def add(self, key: str, entry: ShopProduct) -> None:
        rows = [self._row(each) for each in entry.attributes if read_header(each.name).role not in ("private", "price")]
        fields = _fields(entry)
        content = hash((*(fields | {"price": None}).items(), *rows)), hash(fields["price"])
        if (earlier := self._contents.get(key)) is None:
            self._contents[key] = content
            self.last.append(key)
            pickle.dump((key, fields, rows), self._spool)
        elif earlier[0] != content[0]:
            self.faults.skipped += key not in self._clashing
            self._clashing.add(key)
            self.faults.skip(placed(entry.place, _clash(key)))
        elif earlier != content:
            self._unpriced.add(key)

    def pages(self) -> Iterator[tuple[str, str]]:
        """Each entry's key and snapshot."""
        self._spool.seek(0)
        for _ in self._contents:
            key, fields, rows = pickle.load(self._spool)  # Only this run has written the file.
            if key in self._unpriced:
                fields["price"] = None
            if key not in self._clashing:
                yield key, entry_html(fields, rows, self._language)

    def _row(self, attribute: Attribute) -> Row:
        text, section = "; ".join(attribute.values), attribute.options.get(SECTION)
        if attribute.numbers and "," in text:
            text = self._exact(attribute.numbers[0])
        return Row(attribute.name, text, (section,) if section else ())

    def _exact(self, number: Decimal) -> str:
        """A number that the format gives as one, printed so that its decimals cannot pass for thousands."""
        text = printed(number, "." if self._language == "en" else ",")
        return f"{text}0" if not self._language and text[-4:-3] == "," else text


def _fields(entry: ShopProduct) -> dict[str, str | None]:
    price = entry.fields.get("price")
    return {
        **{name: getattr(entry, name) for name in ("name", "code", "gtin", "brand", "mpn", "category")},
        "price": price and f"{price} {entry.fields.get('currency', '')}".strip(),
        "availability": entry.fields.get("availability"),
    }


def _clash(key: str) -> Message:
    return message(
        "supplier.code_twice", "the code '{code}' is there again with other data, so neither entry is read", code=key
    )
