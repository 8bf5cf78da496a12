"""The axes along which variants differ, such as colour and size, and the specifications that each one decides."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from shopcrawl.base.locales import fold, words
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.products.item import Item, Options
from shopcrawl.extraction.values import find_quantities
from shopcrawl.extraction.values.wording import read_boolean

_WORDS = WordLists("variants", "[a-z]")
listed, pattern = _WORDS.listed, _WORDS.pattern
_BULK = frozenset({"mass", "length", "area", "volume"})
_OUTPUT = frozenset({"power", "energy", "charge", "time", "count"})
"""What else grows with a measured size: a larger kettle draws more, and a larger battery lasts longer."""
_TERM = "term"
"""Months and years, as of a warranty. Unlike a running time, they are no figure of the thing itself."""
_BARE_NUMBER = re.compile(r"[0-9][0-9 .,x×/–-]*")
_LONGEST_VALUE = 200


def label_for(kind: str, language: str | None) -> str:
    """What shops call a kind of option ("color", "size", "variant"), for data that gives it no printed name."""
    return str((words(language or "en", "variants") or words("en", "variants"))["labels"][kind])


def is_own_label(label: str) -> bool:
    """Whether a row with this label gives a code, price or stock, which each variant has for itself."""
    return bool(listed("own").search(fold(label)))


def traits_of(item: Item) -> Options:
    """An item's options, and its rows that could be options: a material may go with the colour, and be no choice."""
    rows = ((row.label, row.value) for row in item.rows if listed("variant").fullmatch(fold(row.label)))
    return item.options and tuple((dict(rows) | dict(item.options)).items())


class Axes:
    def __init__(self, variants: Sequence[Options]) -> None:
        values: dict[str, set[str]] = {}
        for options in variants:
            # Variants that only their codes tell apart may differ in anything.
            for label, value in options or (("", ""),):
                values.setdefault(label, set()).add(fold(value))
        self._axes = [_Axis(label, each) for label, each in values.items() if len(each) > 1 or not label]
        self.of_looks = frozenset(axis.label for axis in self._axes if not axis.is_size)
        """The axes that may change the product's picture."""
        self._decided: dict[tuple[tuple[str, ...], str], frozenset[str]] = {}

    def deciding(self, labels: Iterable[str], value: str) -> frozenset[str]:
        """The axes on which a specification may depend."""
        key = (tuple(labels), value)
        if key not in self._decided:
            names, text = [fold(label) for label in key[0] if label], fold(value[:_LONGEST_VALUE])
            self._decided[key] = frozenset(axis.label for axis in self._axes if axis.decides(names, text))
        return self._decided[key]


class _Axis:
    def __init__(self, label: str, values: set[str]) -> None:
        self.label, self._name, self._values = label, fold(label), values
        self._dimensions = frozenset().union(*map(_dimensions, values))
        self._is_color = bool(listed("color").search(self._name))
        self.is_size = not self._is_color and bool(listed("size").search(self._name))
        spelled = "|".join(re.escape(value) for value in values if len(value) > 2 and not value.isdigit())
        self._mention = re.compile(rf"(?<!\w)(?:{spelled or '(?!)'})(?!\w)")

    def decides(self, names: list[str], text: str) -> bool:
        if any(is_own_label(name) for name in names[:1]) or self._is_named(names) or self._mention.search(text):
            return True
        if any(listed("color").search(name) for name in names):
            return not self.is_size
        if self._is_color:
            return False
        measured = _dimensions(text)
        if text in self._values or measured & self._dimensions:
            return True
        if measured == {_TERM}:
            return False
        if any(listed("size").search(name) or listed("bulk").search(name) for name in names):
            return True
        # A bare number may have its unit in the label.
        is_number = bool(_BARE_NUMBER.fullmatch(text))
        if not self.is_size:
            # An axis such as "Model" or "Provedení" may change any figure or feature.
            return bool(measured or is_number or read_boolean(text))
        is_measured = bool(self._dimensions - {"data"})
        return bool(measured & _BULK or (is_measured and (measured & _OUTPUT or is_number)))

    def _is_named(self, names: list[str]) -> bool:
        own = set(re.findall(r"\w{3,}", self._name))
        return bool(own) and any(own <= set(re.findall(r"\w{3,}", name)) for name in names)


@lru_cache(maxsize=1024)
def _dimensions(text: str) -> frozenset[str]:
    found = find_quantities(text, None) if any(map(str.isdigit, text)) else ()
    return frozenset(_TERM if each.unit in ("month", "year") else each.dimension for each in found if each.dimension)
