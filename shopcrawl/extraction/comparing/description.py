"""All that comparing needs of one offer, worked out once."""

import html
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.measures import Measure, measures_in, with_sides_apart
from shopcrawl.extraction.comparing.vocabulary import Vocabulary, Word, shipped_vocabulary
from shopcrawl.extraction.values import find_prices, is_placeholder, parse_amount, valid_gtin
from shopcrawl.extraction.values.units import plain

_LONGEST_NAME, _LONGEST_FIELD, _LONGEST_DETAILS, _MOST_ROWS = 250, 60, 700, 200
_WORD = re.compile(r"(?:[^\W_]|(?<=[0-9])[.,](?=[0-9]))+")
_NOT_WORD = re.compile(r"[\W_]+")
_INNER_MARK = re.compile(r"(?<=[^\W_])[-./,](?=[^\W_])")
_PLUS = re.compile(r"(?<=[^\W_])\+(?![^\W_])")
_JOINTS = frozenset("-./#_")
_SHORTEST_CODE, _LONGEST_AFFIX = 3, 4


@dataclass(frozen=True, slots=True)
class Description:
    words: tuple[Word, ...]
    """Of the name, in its order."""
    letters: str
    """The words with nothing between them, so that a code is found however it is spaced."""
    edges: int
    """A bit for each place in `letters` where a word starts or ends."""
    codes: tuple[Word, ...]
    """The model codes of the name and the `mpn`, without punctuation."""
    spaced_codes: tuple[str, ...]
    """What may be a code printed with a space: `cu 231`, `t27h 2l`."""
    measures: tuple[Measure, ...]
    fits_from: int
    """The place in `letters` from which the name tells what the product fits, or its end."""
    brand: str
    mpn: str
    gtin: str
    """Without leading zeros, by which a UPC and its EAN differ."""
    price: float
    """0 where unknown."""
    currency: str | None
    details: str
    """Words of the specification's values and of the description, each between spaces."""

    def meanings(self, kind: str) -> set[str]:
        return {word.meaning for word in self.words if word.kind == kind}

    def keys(self) -> dict[str, float]:
        """The words and codes by which an index finds similar offers, each with its rarity."""
        found = dict.fromkeys(self.spaced_codes, 0.9)
        return found | {word.meaning: word.rarity for word in (*self.words, *self.codes) if word.rarity}


def describe(offer: Mapping[str, Any], vocabulary: Vocabulary | None = None) -> Description:
    """A field that is missing, or that holds nothing readable, is unknown."""
    vocabulary = vocabulary or shipped_vocabulary()
    name = with_sides_apart(_PLUS.sub(" plus ", _folded(offer.get("name"), _LONGEST_NAME)))
    measures = list(measures_in(name))
    placed = list(_words(name, measures, vocabulary))
    words = tuple(word for word, _ in placed)
    mpn = _squashed(offer.get("mpn"))
    mpn = mpn if len(mpn) >= _SHORTEST_CODE else ""
    codes = dict.fromkeys([*_codes(placed), *([mpn] if mpn else [])])
    edges, place, fits_from = 1, 0, None
    for word in words:
        if place and fits_from is None and word.kind == kinds.FILLER and word.text in folded_words("comparing", "fits"):
            fits_from = place
        place += len(word.text)
        edges |= 1 << place
    price, currency = _price(offer.get("price"))
    return Description(
        words=words,
        letters="".join(word.text for word in words),
        edges=edges,
        codes=tuple(vocabulary.word(code, kinds.CODE) for code in codes),
        spaced_codes=tuple(code for code in _spaced_codes(words) if code not in codes),
        measures=tuple(dict.fromkeys(measure for measure, _, _ in measures)),
        fits_from=place if fits_from is None else fits_from,
        brand=sys.intern(_squashed(offer.get("brand"))),
        mpn=mpn,
        gtin=(valid_gtin(_text(offer.get("gtin"))[:_LONGEST_FIELD]) or "").lstrip("0"),
        price=price,
        currency=currency,
        details=_details(offer),
    )


def _words(name: str, measures: list[tuple[Measure, int, int]], vocabulary: Vocabulary) -> Iterator[tuple[Word, bool]]:
    """Each with whether punctuation joins it to the word before."""
    measured = {place for _, start, end in measures for place in range(start, end)}
    last_end = -2
    for found in _WORD.finditer(name):
        start, text = found.start(), found[0].replace(".", "").replace(",", "")
        is_joined = start == last_end + 1 and name[last_end] in _JOINTS
        yield vocabulary.word(text, kinds.MEASURE if start in measured else None), is_joined
        last_end = found.end()


def _codes(placed: list[tuple[Word, bool]]) -> Iterator[str]:
    """Both `kx-tg6700b` as a whole and its `tg6700b`."""
    runs: list[list[Word]] = []
    for word, is_joined in placed:
        if not is_joined:
            runs.append([])
        runs[-1].append(word)
        if word.kind in (kinds.CODE, kinds.NUMBER) and _is_code(word.text):
            yield word.text
    for run in runs:
        has_digits = len(run) > 1 and any(word.kind in (kinds.CODE, kinds.NUMBER) for word in run)
        if has_digits and _is_code(text := "".join(word.text for word in run)):
            yield text


def _is_code(text: str) -> bool:
    return len(text) >= _SHORTEST_CODE + text.isdigit()


def _spaced_codes(words: tuple[Word, ...]) -> Iterator[str]:
    for first, second in pairwise(words):
        if first.kind in (kinds.CODE, kinds.NUMBER):
            is_code = second.kind in (kinds.CODE, kinds.SHORT) or (first.kind, second.kind) == (
                kinds.CODE,
                kinds.NUMBER,
            )
        else:
            is_prefix = first.kind in (kinds.PLAIN, kinds.SHORT) and len(first.text) <= _LONGEST_AFFIX
            is_code = is_prefix and second.kind in (kinds.CODE, kinds.NUMBER)
        if is_code and len(first.text + second.text) > _SHORTEST_CODE:
            yield first.text + second.text


def _details(offer: Mapping[str, Any]) -> str:
    values = " ".join(value[:_LONGEST_FIELD] for _, value in _rows(offer.get("specs")))
    texts = (_folded(values, _MOST_ROWS * _LONGEST_FIELD), _folded(offer.get("description"), _LONGEST_DETAILS))
    words = dict.fromkeys(_NOT_WORD.split(_INNER_MARK.sub("", " ".join(texts))))
    return f" {' '.join(words)} " if any(words) else ""


def _rows(specs: object) -> Iterator[tuple[str, str]]:
    rows = specs.items() if isinstance(specs, Mapping) else specs
    for row in islice(rows, _MOST_ROWS) if isinstance(rows, Iterable) else ():
        if isinstance(row, tuple | list) and len(row) >= 2:
            yield _text(row[0]), _text(row[1])


def _price(given: object) -> tuple[float, str | None]:
    text, currency = _text(given)[:_LONGEST_FIELD], None
    if not text:
        return 0.0, None
    amount = parse_amount(text, None) if isinstance(given, str) else Decimal(text)
    if amount is None and (found := find_prices(text, None)):
        amount, currency = found[0].amount, found[0].currency
    return (float(amount), currency) if amount and 1e-6 < float(amount) < 1e12 else (0.0, None)


def _text(given: object) -> str:
    """Spreadsheets give codes and prices as numbers, and blanks as NaN."""
    if isinstance(given, str):
        return given
    if isinstance(given, bool) or not isinstance(given, int | float | Decimal):
        return ""
    number = Decimal(str(given) if isinstance(given, float) else given)
    return f"{number.normalize():f}" if number.is_finite() and abs(number.adjusted()) < 20 else ""


def _folded(given: object, longest: int) -> str:
    text = html.unescape(" ".join(_text(given)[: 4 * longest].split())[:longest])
    if not text.isascii():
        signless = "".join(" " if unicodedata.category(char) == "So" else char for char in plain(text))
        text = unicodedata.normalize("NFKC", signless).replace("ß", "ss").replace("×", "x")[:longest]
    return fold(text)


def _squashed(given: object) -> str:
    text = _folded(given, _LONGEST_FIELD)
    return "" if not text or is_placeholder(text) else _NOT_WORD.sub("", _PLUS.sub("plus", text))
