"""All that comparing needs of one offer, worked out once."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.fields import details_in, gtin_in, name_in, price_in, squashed, words_in
from shopcrawl.extraction.comparing.measures import Measure, measures_in, memory_in, with_sides_apart
from shopcrawl.extraction.comparing.vocabulary import Vocabulary, Word, color_of, shipped_vocabulary
from shopcrawl.extraction.comparing.wording import SHORTEST_CODE, codes_in, runs_of, spaced_codes_in, stem_of

_DIGITS = re.compile(r"[1-9][0-9]{2,}")
_SPACED_RARITY = 0.9


@dataclass(frozen=True, slots=True)
class Description:
    words: tuple[Word, ...]
    """Of the name, in its order."""
    letters: str
    """The words with nothing between them, so that a code is found however it is spaced."""
    edges: int
    """A bit for each place in `letters` where a word starts or ends."""
    meant: str
    """The meanings of the words that tell anything, sorted."""
    codes: tuple[Word, ...]
    """The model codes of the name and the `mpn`, without punctuation."""
    stems: tuple[tuple[str, str], ...]
    """The codes that have a shorter `stem_of`, each with it."""
    digits: tuple[str, ...]
    """The longer numbers within the codes, which stay when a seller adds or drops letters."""
    measures: tuple[Measure, ...]
    colors: tuple[str, ...]
    options: tuple[str, ...]
    fits_from: int
    """The place in `letters` from which the name tells what the product fits, or its end."""
    is_accessory: bool
    brand: str
    mpn: str
    gtin: str
    """Without leading zeros, by which a UPC and its EAN differ."""
    price: float
    """0 where unknown."""
    currency: str | None
    details: str
    """Words of the specification's values and of the description, each between spaces."""
    detail_colors: tuple[str, ...]
    detail_measures: tuple[Measure, ...]
    """From the description's start."""
    memory: tuple[Measure, ...]
    """The sizes of memory that an offer with details gives anywhere."""

    @property
    def spaced_codes(self) -> tuple[str, ...]:
        return tuple(spaced_codes_in(self.words))

    def meanings(self, kind: str) -> tuple[str, ...]:
        return _meanings(self.words, kind)

    def keys(self) -> dict[str, float]:
        """The words and codes by which an index finds similar offers, each with its rarity."""
        found = dict.fromkeys([*self.spaced_codes, *(stem for _, stem in self.stems)], _SPACED_RARITY)
        return found | {word.meaning: word.rarity for word in (*self.words, *self.codes) if word.rarity}


def describe(offer: Mapping[str, Any], vocabulary: Vocabulary | None = None) -> Description:
    vocabulary = vocabulary or shipped_vocabulary()
    printed = name_in(offer.get("name"))
    name = with_sides_apart(fold(printed))
    measures = list(measures_in(name))
    runs = runs_of(name, printed, (span for _, span in measures), vocabulary)
    words = tuple(word for run in runs for word in run)
    edges = [0, *accumulate(len(word.text) for word in words)]
    mpn = mpn if len(mpn := squashed(offer.get("mpn"))) >= SHORTEST_CODE else ""
    codes = dict.fromkeys(filter(None, [*codes_in(runs), mpn]))
    colors = _meanings(words, kinds.COLOR)
    fits, extras = _first(words, "fits"), _first(words, "extras")
    price, currency = price_in(offer.get("price"))
    summary, full = details_in(offer.get("specs"), offer.get("description"))
    details = words_in(full) if full else []
    unmeasured = " ".join([mpn, *(word.text for word in words if word.kind != kinds.MEASURE)])
    return Description(
        words=words,
        letters="".join(word.text for word in words),
        edges=sum(1 << edge for edge in edges),
        meant=" ".join(sorted({word.meaning for word in words if word.rarity})),
        codes=tuple(vocabulary.word(code, kinds.CODE) for code in codes),
        stems=tuple((code, stem) for code in codes if (stem := stem_of(code, colors)) != code),
        digits=tuple(dict.fromkeys(_DIGITS.findall(unmeasured))),
        measures=tuple(dict.fromkeys(measure for measure, _ in measures)),
        colors=colors,
        options=_meanings(words, kinds.OPTION),
        fits_from=edges[fits],
        is_accessory=bool(_meanings(words[: min(fits, extras)], kinds.ACCESSORY)),
        brand=sys.intern(squashed(offer.get("brand"))),
        mpn=mpn,
        gtin=gtin_in(offer.get("gtin")),
        price=price,
        currency=currency,
        details=f" {' '.join(details)} " if details else "",
        detail_measures=tuple(dict.fromkeys(each for each, _ in measures_in(summary))) if summary else (),
        memory=memory_in(f"{name} | {full}") if details else (),
        detail_colors=tuple(filter(None, map(color_of, details))),
    )


def _meanings(words: Sequence[Word], kind: str) -> tuple[str, ...]:
    return tuple(sorted({word.meaning for word in words if word.kind == kind}))


def _first(words: Sequence[Word], key: str) -> int:
    """The index of the first word from a list of prepositions, or the number of words."""
    wanted = folded_words("comparing", key)
    places = (place for place, word in enumerate(words) if place and word.kind == kinds.FILLER and word.text in wanted)
    return next(places, len(words))
