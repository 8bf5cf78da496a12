"""What customers would stumble over in the published values: foreign words, and one value of a filter spelled twice."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import sqlalchemy as sa

from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import BUILT_IN, Catalog
from shopcrawl.extraction.values import ValueType, members_of
from shopcrawl.extraction.vocabulary.choices import spellings_in
from shopcrawl.shop.formats.exporting.output import Notes
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import Attribute, ShopProduct, Warn
from shopcrawl.shop.printing.words import spelling_key
from shopcrawl.shop.wording import LANGUAGE
from shopcrawl.store.shop.delivery import settled_texts

_WORD = re.compile(r"(?<![\w-])[^\W\d_]{3,}(?!\w)|(?<=[^\W\d_]-)[^\W\d_]{4,}(?!\w)")
_FOREIGN = message(
    "export.foreign",
    "published, but perhaps in a foreign language; correct it, or make its parameter a choice",
)
_SPLIT = message("export.split_filter", "one value is spelled in several ways, which splits its filter")


class Proofreader:
    def __init__(self, connection: sa.Connection, catalog: Catalog) -> None:
        self._notes = Notes()
        self._parameters = {key: each for one in catalog.categories.values() for key, each in one.own.items()}
        self._foreign = _foreign_texts(connection, catalog)
        self._spellings: dict[tuple[str, object], dict[str, None]] = defaultdict(dict)
        self._meaning = cache(self._meaning_of)

    def products(self, products: Iterable[ShopProduct]) -> Iterator[ShopProduct]:
        for product in products:
            self.read(product.code, product.attributes)
            yield product

    def read(self, code: str, attributes: Iterable[Attribute]) -> None:
        for each in attributes:
            if each.parameter in self._foreign:
                for text in each.values:
                    if spelling_key(text) in self._foreign[each.parameter]:
                        self._notes.add(_FOREIGN, of_product(f"{each.name}: {text[:40]}", code))
            if each.filter and each.parameter:
                numbers = (each.shown or each.numbers) if len(each.values) == 1 else ()
                for text in each.values:
                    self._spellings[each.name, numbers or self._meaning(each.parameter, text)][text] = None

    def report(self, warn: Warn) -> None:
        for (name, _), texts in self._spellings.items():
            if len(texts) > 1:
                self._notes.add(_SPLIT, f"{name} ({' | '.join(texts)})")
        self._notes.report(warn)

    def _meaning_of(self, key: str, text: str) -> str:
        parameter = self._parameters.get(key)
        is_listed = parameter and parameter.type in (ValueType.BOOLEAN, ValueType.RATIO)
        if parameter and (is_listed or any(text in spellings for _, spellings in parameter.choices)):
            read = parameter.convert(text, LANGUAGE)
            text = read.value if read and read.value and not read.doubt else text
        return spelling_key(text)


def _foreign_texts(connection: sa.Connection, catalog: Catalog) -> dict[str, set[str]]:
    """By parameter. Choices need no look, since the catalog spells them."""
    own = (each for category in catalog.categories.values() for each in category.own.items())
    keys = {key for key, each in own if each.type is ValueType.TEXT and key not in BUILT_IN}
    rows = settled_texts(connection, keys)
    familiar = {word.lower() for _, text, _, is_own in rows if is_own for word in _WORD.findall(text)}
    found = defaultdict(set)
    for key, text, language, is_own in rows:
        for member in () if is_own else {*(members := members_of(text)), ", ".join(members), text}:
            if any(_is_foreign(word, language) for word in _WORD.findall(member) if word.lower() not in familiar):
                found[key].add(spelling_key(member))
    return dict(found)


def _is_foreign(word: str, language: str | None) -> bool:
    """On a foreign page, any word that is not known to be ours. `IPS` and `FreeSync` are no words of a language."""
    lower = word.lower()
    if lower in _known(LANGUAGE):
        return False
    if len(word) > 3 and any(lower in _known(each) for each in LANGUAGES):
        return True
    if language in (LANGUAGE, None):
        return word.islower() and not set(lower) <= set(words(LANGUAGE, "shop")["letters"])
    return word[1:].islower()


@cache
def _known(language: str) -> frozenset[str]:
    """The words of a language's colors, materials and other choices."""
    return frozenset(word.lower() for spelling in spellings_in(language) for word in _WORD.findall(spelling))
