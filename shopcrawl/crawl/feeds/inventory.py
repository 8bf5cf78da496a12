"""The first pass over a feed. Nothing is stored before the whole of it is known to be sound."""

import pickle
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import IO

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.sites.entries import entry_html
from shopcrawl.shop.formats.headers import read_header
from shopcrawl.shop.formats.notices import placed
from shopcrawl.shop.formats.product import SECTION, Attribute, ShopProduct
from shopcrawl.shop.formats.suppliers import Faults
from shopcrawl.shop.formats.texts import printed

_LAST_KEPT = 2
_pattern = WordLists("feeds").pattern
_MONEY = r"[0-9][0-9 .,-]*+<<currencies>>|<<currencies>> ?[0-9][0-9 .,]*+"
_LONGEST_MONEY = 20
_Identity = tuple[str, str | None]
"""An entry's key and EAN. Price lists repeat a code for a product's old and new EAN, or for its variants."""


class Inventory:
    """A feed's entries, kept in a temporary file. Only their keys are in memory."""

    def __init__(self, spool: IO[bytes], faults: Faults, language: str | None) -> None:
        self._spool, self.faults, self._language = spool, faults, language
        self._contents: dict[_Identity, tuple[int, int]] = {}
        """A hash of what the entry says, and one of its price."""
        self._uses = Counter[str]()
        self._clashing: set[_Identity] = set()
        self._unpriced: set[_Identity] = set()
        self.last: deque[str] = deque(maxlen=_LAST_KEPT)
        """The keys of the last entries."""

    def __len__(self) -> int:
        return len(self._contents) - len(self._clashing)

    def mentions(self, key: str) -> bool:
        """Whether the key is in the feed, even if its entry cannot be read."""
        return key in self._uses or key in self.faults.mentioned

    def lacking(self, names: Iterable[str]) -> list[str]:
        """Those of the stored entries' names that the feed no longer has."""
        own, skipped = set(map(self._name, self._contents)), self.faults.mentioned
        return [
            name for name in names if name not in own and skipped.isdisjoint((name, name.rpartition("~")[0] or name))
        ]

    def add(self, key: str, entry: ShopProduct) -> None:
        rows = [self._row(each) for each in entry.attributes if not _is_confidential(each)]
        identity, fields = (key, entry.gtin), _fields(entry)
        content = hash((*(fields | {"price": None}).items(), *rows)), hash(fields["price"])
        if (earlier := self._contents.get(identity)) is None:
            self._contents[identity] = content
            self._uses[key] += 1
            self.last.append(key)
            pickle.dump((fields, rows), self._spool)
        elif earlier[0] != content[0]:
            self.faults.skipped += identity not in self._clashing
            self._clashing.add(identity)
            self.faults.skip(placed(entry.place, _clash(key)))
        elif earlier != content:
            self._unpriced.add(identity)

    def pages(self) -> Iterator[tuple[str, str]]:
        """Each entry's name and snapshot."""
        self._spool.seek(0)
        for identity in self._contents:
            fields, rows = pickle.load(self._spool)  # Only this run has written the file.
            if identity in self._unpriced:
                fields["price"] = None
            if identity not in self._clashing:
                yield self._name(identity), entry_html(fields, rows, self._language)

    def _name(self, identity: _Identity) -> str:
        """What it is stored under: its key, with the EAN only where entries share the key."""
        key, gtin = identity
        return f"{key}~{gtin}" if gtin and self._uses[key] > 1 else key

    def _row(self, attribute: Attribute) -> Row:
        text, section = "; ".join(attribute.values), attribute.options.get(SECTION)
        if attribute.numbers and "," in text:
            text = self._exact(attribute.numbers[0])
        return Row(attribute.name, text, (section,) if section else ())

    def _exact(self, number: Decimal) -> str:
        """A number that the format gives as one, printed so that its decimals cannot pass for thousands."""
        text = printed(number, "." if self._language == "en" else ",")
        return f"{text}0" if not self._language and text[-4:-3] == "," else text


def _is_confidential(attribute: Attribute) -> bool:
    """Whether it is a price, a discount or the like, which stays between the supplier and the shop."""
    texts = (each for each in attribute.values if len(each) <= _LONGEST_MONEY)
    return _names_terms(attribute.name) or any(_pattern(_MONEY).fullmatch(fold(each)) for each in texts)


@lru_cache(maxsize=4096)
def _names_terms(label: str) -> bool:
    return read_header(label).role in ("private", "price") or bool(_pattern("<<terms|currencies>>").search(fold(label)))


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
