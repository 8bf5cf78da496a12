"""Which of a page's items a product is, by its name and attributes. Whatever leaves two possible tells nothing."""

import re
from collections import Counter
from collections.abc import Sequence

from shopcrawl.base.locales import fold
from shopcrawl.extraction.comparing import color_of
from shopcrawl.extraction.names import name_of
from shopcrawl.shop.matching.faces import name_on
from shopcrawl.shop.matching.keys import plain_code
from shopcrawl.store.shop.matches import PageIdentity
from shopcrawl.store.shop.products import Product

_Words = tuple[str, ...]


class Siblings:
    """A page's items, each by what sets it apart: its options, or for a model the words that only its name has."""

    def __init__(self, items: Sequence[PageIdentity]) -> None:
        names = [Counter(_words(name_on(item))) for item in items]
        common = Counter({word: min(name[word] for name in names) for word in names[0]})
        self._traits = {item.id: _traits(item, common) for item in items}
        self._parent = Counter(_words(items[0].item.parent if items[0].item else None))
        self._values: dict[str, set[_Words]] = {}
        for traits in self._traits.values():
            for label, value in traits.items():
                self._values.setdefault(label, set()).add(value)
        # A heading may spell the shown variant's option, which the siblings' names lack. That is no part of the parent.
        for option in (Counter(value) for values in self._values.values() for value in sorted(values)):
            if option <= self._parent and not option <= common:
                self._parent -= option

    def told(self, product: Product, among: Sequence[PageIdentity]) -> PageIdentity | None:
        """The one of `among` that has the product's own code, or all of whose traits the product states."""
        code = plain_code(product.code)
        # A shop's code may be a mere row number.
        if len(code) > 4 and len(coded := [each for each in among if code in _codes(each)]) == 1:
            return coded[0]
        varying = [label for label in self._values if len({self._traits[each.id].get(label) for each in among}) > 1]
        stated = {label: self._stated(product, label) for label in self._values}
        fitting = [
            each
            for each in among
            if all(stated[label] == {self._traits[each.id].get(label)} for label in varying)
            and all(not values or self._traits[each.id].get(label) in values for label, values in stated.items())
        ]
        # An item that the page has dropped may have come back under another key.
        fitting = [each for each in fitting if not each.is_gone] or fitting
        return fitting[0] if varying and len(fitting) == 1 and self._has_colors(fitting[0], product) else None

    def _stated(self, product: Product, label: str) -> set[_Words]:
        """The option's values that the product has, by its attribute of that name, or else by its name."""
        own = (each for each in product.attributes if label and fold(each["name"]) == label and "older" not in each)
        if given := {_words(value) for each in own for value in each["values"]}:
            return given
        name = self._rest_of(product.name) if label else _words(product.name)
        named = {
            value for value in self._values[label] if _names(name, value, product.name or "", is_option=bool(label))
        }
        # 2XL also holds XL, and dark blue holds blue.
        return {value for value in named if not any(Counter(value) < Counter(other) for other in named)}

    def _rest_of(self, name: str | None) -> _Words:
        """A name without its parent's words: the 10 of Mini 10 is no size."""
        left, rest = self._parent.copy(), []
        for word in _words(name):
            if left[word] > 0 and not word.startswith("#"):
                left[word] -= 1
            else:
                rest.append(word)
        return tuple(rest)

    def _has_colors(self, item: PageIdentity, product: Product) -> bool:
        """A black and white product is not the black variant."""
        own = {*_words(name_on(item)), *self._parent}
        return not _colors(own) or _colors(set(_words(product.name))) <= own


def _traits(item: PageIdentity, common: Counter[str]) -> dict[str, _Words]:
    if item.item and item.item.options:
        return {fold(label) or " ": _words(value) for label, value in item.item.options}
    return {"": tuple((Counter(_words(name_on(item))) - common).elements())}


def _words(text: str | None) -> _Words:
    """Tokens, with each colour as `#black` whatever its form or language."""
    return tuple(f"#{color}" if (color := color_of(token)) else token for token in name_of(text).tokens)


def _colors(words: set[str]) -> set[str]:
    return {word for word in words if word.startswith("#")}


def _names(name: _Words, value: _Words, text: str, *, is_option: bool) -> bool:
    if not is_option:
        return bool(value) and Counter(value) <= Counter(name)
    # The size S is not the Czech preposition, nor L a litre.
    if len(value) == 1 and len(value[0]) == 1 and value[0].isalpha():
        return value[0] in name and value[0].upper() in re.findall(r"[\w'’]+", text)
    return bool(value) and any(name[start : start + len(value)] == value for start in range(len(name)))


def _codes(item: PageIdentity) -> set[str]:
    return {plain_code(item.sure[key]) for key in ("sku", "mpn") if key in item.sure}
