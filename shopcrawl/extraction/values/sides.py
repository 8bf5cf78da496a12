"""One side of dimensions, where the label or the text tells their order: `Rozměry (Š x V x H)`, `B 60 x H 85 cm`."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.extraction.values.measures import read_measure
from shopcrawl.extraction.values.model import Converted, ValueType
from shopcrawl.extraction.values.quantities import find_quantities
from shopcrawl.extraction.values.units import dimension_of
from shopcrawl.extraction.values.vocabulary import LETTER

_WORD = re.compile(f"{LETTER}+")
_LEGEND = re.compile(r"(?<!\w)[^\W\d_x]{1,10}\.?(?: ?[x×*/] ?[^\W\d_x]{1,10}\.?){1,2}(?!\w)")
_RUN_TOGETHER = re.compile(rf"\(({LETTER}{{3}})\)")
_LONGEST = 200


@lru_cache(maxsize=4096)
def side_named(name: str, unit: str | None) -> str | None:
    """`width`, `height`, `depth` or `length`, for a length whose name begins with that word."""
    first = _WORD.search(fold(name))
    if not unit or not first or len(first[0]) < 4 or dimension_of(unit) != "length":
        return None
    return next((sides[first[0]] for sides in _sides().values() if first[0] in sides), None)


def read_side(text: str, side: str, unit: str | None, lang: str | None, label: str | None) -> Converted | None:
    """A text with no dimensions in a told order is read as one number."""
    if len(text) <= _LONGEST and re.search(r"[x×*]", text):
        sides = read_measure(text, ValueType.DIMENSIONS, unit, lang, label)
        places = {place_in(each, side, lang) for each in _legends(text, label or "", lang) if _fits(each, sides)}
        if sides and len(places) == 1 and (place := places.pop()) is not None:
            return replace(sides, numbers=(sides.numbers[place],))
    return read_measure(text, ValueType.NUMBER, unit, lang, label)


def told_order(text: str, label: str, lang: str | None, count: int) -> list[str]:
    """The folded words or letters that name so many sides, in their order; empty where none are told."""
    legends = (each for each in _legends(text, label, lang) if len(each) == count)
    return next((each for each in legends if any(word in sides for word in each for sides in _sides().values())), [])


def _fits(legend: list[str], sides: Converted | None) -> bool:
    is_known = any(all(word in each for word in legend) for each in _sides().values())
    return sides is not None and len(legend) == len(sides.numbers) and is_known


def _legends(text: str, label: str, lang: str | None) -> list[list[str]]:
    both = fold(f"{label[:_LONGEST]} ; {text}")
    legends = [re.findall(r"[^\W\d_x]+", found[0]) for found in _LEGEND.finditer(both)]
    legends += [list(found[1]) for found in _RUN_TOGETHER.finditer(both)]
    for each in (each for each in find_quantities(text, lang) if each.form == "dimensions"):
        # The first side's letter stands before the mention, or the last one's after it.
        before = re.search(rf"{LETTER}+[.:) ]*\Z", text[: each.start])
        after = re.match(rf" ?\({LETTER}+\)", text[each.end :])
        around = text[before.start() if before else each.start : each.end + (after.end() if after else 0)]
        named = re.findall(r"[^\W\d_x]+", fold(around))
        legends.append([word for word in named if any(word in sides for sides in _sides().values())])
    return legends


def place_in(legend: list[str], side: str, lang: str | None) -> int | None:
    """H is the height in German and the depth in Czech, so all the letters must be of one language."""
    orders = {
        language: [sides[word] for word in legend]
        for language, sides in _sides().items()
        if all(word in sides for word in legend)
    }
    orders = {language: order for language, order in orders.items() if len(set(order)) == len(order)}
    # Two letters are too few to rule out that a page has copied another language's.
    meant = [orders[lang]] if lang in orders and len(legend) > 2 else orders.values()
    places = {order.index(side) if side in order else None for order in meant}
    return places.pop() if len(places) == 1 else None


@cache
def _sides() -> dict[str, dict[str, str]]:
    """By language, the side that each word or letter names."""
    return {
        language: {
            fold(name): side
            for side, names in words(language, "values").get("side_names", {}).items()
            for name in names
        }
        for language in LANGUAGES
    }
