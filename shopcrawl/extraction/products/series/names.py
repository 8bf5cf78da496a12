"""Tells the names of models from other cells, and how they stand to the page's headline."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.names import name_of, words_of
from shopcrawl.extraction.values.units import plain, whole_unit

_LONGEST, _MOST_WORDS = 60, 7
_MEASURE = re.compile(r"[<>≤≥±~+-]? ?\d[\d.,]*(?: ?[-–~/x×] ?\d[\d.,]*)* ?(\D*)")
_BROKEN = re.compile(r"(?<=[-/_])\n|\n(?=[-/_])")
_FOOTNOTE = re.compile(r" ?(?:\*+\)?|\(\d\))$")
_YEAR = re.compile(r"(?:19|20)\d\d")


@remembered
def name_in(text: str) -> str:
    """A cell's text on one line, without a footnote's mark."""
    return _FOOTNOTE.sub("", _BROKEN.sub("", text).replace("\n", " "))


@remembered
def key_of(name: str) -> str:
    return "".join(fold(plain(name)).split())


@remembered
def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


@remembered
def is_code(name: str) -> bool:
    """Letters and digits that are no measure: AQ-200, and not 230 V."""
    measure = _MEASURE.fullmatch(name)
    if measure and (not measure[1] or whole_unit(plain(measure[1]), None)):
        return False
    return has_digit(name) and any(map(str.isalpha, name))


def may_be_names(names: Sequence[str]) -> bool:
    fit = all(0 < len(name) <= _LONGEST and name.count(" ") < _MOST_WORDS and "\ufffd" not in name for name in names)
    return fit and len(set(map(key_of, names))) == len(names) > 1


def are_family(names: Sequence[str]) -> bool:
    """Whether they begin or end alike, or are all built alike."""
    keys = [key_of(name) for name in names]
    start, end = commonprefix(keys), commonprefix([key[::-1] for key in keys])  # noqa: RUF071, RUF100
    if not all(map(has_digit, names)):
        return len(start) >= 4 and bool(frozenset.intersection(*map(words_of, names)))
    shapes = {re.sub(r"\d+", "0", key) for key in keys}
    return len(start) >= 2 or len(end) >= 3 or len(shapes) == 1


def is_related(name: str, headline: str) -> bool:
    """Whether a name begins with a word of the headline, or has one of its codes."""
    tokens, wanted = name_of(name).tokens, name_of(headline).words
    begins = bool(tokens) and tokens[0].isalpha() and tokens[0] in wanted
    return begins or any(map(re.sub(r"\W", "", fold(name)).__contains__, _codes_in(headline)))


@remembered
def _codes_in(headline: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(headline) if has_digit(word) and len(word) > 2)


def model_numbers(headline: str) -> set[str]:
    return {number for number in name_of(headline).numbers if not _YEAR.fullmatch(number)}


def mentioned(text: str, names: Sequence[str]) -> list[str]:
    """The names that a text prints whole. "AQ 200 Pro" does not mention AQ 200, if both are models."""
    printed = f" {' '.join(name_of(text).tokens)} "
    spelled = {name: f" {' '.join(name_of(name).tokens)} " for name in names}
    found = []
    for name in sorted((name for name in names if spelled[name] in printed), key=lambda name: -len(spelled[name])):
        if spelled[name] in printed:
            found.append(name)
            printed = printed.replace(spelled[name], " | ")
    return found


def named_in(headline: str, names: Sequence[str]) -> str | None:
    """The one model that a headline is about. "AQ 100/200" is about two."""
    found = mentioned(headline, names)
    if not found and (numbers := model_numbers(headline)):
        found = [name for name in names if numbers <= name_of(name).numbers and is_related(name, headline)]
    if len(found) != 1:
        return None
    further = name_of(headline).numbers - name_of(found[0]).numbers
    return None if any(further & name_of(name).numbers for name in names) else found[0]
