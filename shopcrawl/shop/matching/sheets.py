"""An item's specifications as evidence. Only their values are read, so labels and languages do not matter."""

import re
from collections.abc import Iterable
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.comparing import Description
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.fields import words_in
from shopcrawl.extraction.comparing.measures import measures_in
from shopcrawl.extraction.comparing.vocabulary import Word

_MOST_ROWS, _LONGEST_VALUE, _MOST_FIGURES = 100, 100, 60
_SHORTEST = 3
"""A shorter word or number stands in any sheet by chance."""
_NUMBER = re.compile(r"(?<![\w.,])[0-9]{1,7}(?:[.,][0-9]{1,4})?(?![0-9])")
_NOT_WORD = re.compile(r"[\W_]+")


def sheet_of(values: Iterable[str]) -> str:
    return fold(" | ".join(value[:_LONGEST_VALUE] for value in islice(values, _MOST_ROWS)))


def figures_in(sheet: str) -> str:
    """Its telling numbers, between spaces. Without the mark, since 1.920 and 1920 may be one, as 60,50 and 60.5 are."""
    numbers = (re.sub("[.,]", "", each).strip("0") for each in _NUMBER.findall(sheet))
    return " ".join(islice(dict.fromkeys(each for each in numbers if len(each) >= _SHORTEST), _MOST_FIGURES))


class Sheet:
    """What an item's specifications say of a product's name."""

    def __init__(self, sheet: str = "") -> None:
        self._words = {*words_in(sheet), *_NOT_WORD.split(sheet)}
        self._measures = {measure for measure, _ in measures_in(sheet)}

    def confirms(self, word: Word, name: Description) -> bool:
        if word.kind == kinds.MEASURE:
            return bool(name.measures) and all(any(map(each.agrees, self._measures)) for each in name.measures)
        return len(word.text) >= _SHORTEST and (word.text in self._words or word.meaning in self._words)

    def denies(self, name: Description) -> bool:
        """Whether it has figures in the unit of one of the name's measures, and none of them agrees."""
        units = {each.unit for each in self._measures}
        return any(each.unit in units and not any(map(each.agrees, self._measures)) for each in name.measures)
