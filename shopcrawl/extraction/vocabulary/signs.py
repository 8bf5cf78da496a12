"""Whether the dash in `- 20 mm` is a bullet or a minus, by what is measured."""

import re

from shopcrawl.extraction.values import dimension_of
from shopcrawl.extraction.values.sides import side_named
from shopcrawl.extraction.vocabulary.meanings import meanings, senses_of
from shopcrawl.extraction.vocabulary.phrases import words_of

_DASH = re.compile(r"\s*[-–—]\s+(?=[0-9])")
_SIGNED_LENGTHS = ("offset", "drop")


def without_bullet(text: str, *names: str | None) -> str:
    """Drops a leading dash where the row's label or the parameter's name is of a length that cannot be negative."""
    dash = _DASH.match(text)
    return text[dash.end() :] if dash and any(map(_is_extent, filter(None, names))) else text


def _is_extent(name: str) -> bool:
    meant = [meanings()[sense.meaning] for sense in senses_of(words_of(name))]
    if not meant:
        return bool(side_named(name, "mm"))
    return all(each.unit and dimension_of(each.unit) == "length" and each.key not in _SIGNED_LENGTHS for each in meant)
