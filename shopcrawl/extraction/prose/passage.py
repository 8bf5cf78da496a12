"""A name or a description, and what its words say about a value at some place in it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from html import unescape

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.locales.patterns import LETTER, WordLists, any_of
from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.values import Quantity, find_quantities
from shopcrawl.extraction.values.units import plain

NAME, DESCRIPTION = "name", "description"
WORD = re.compile(r"[^\W_]+")
pattern = WordLists("prose").pattern

_LONGEST = 3_000
_REACH = 120
_BLOCK_TAG = re.compile(r"</?(?:p|br|li|div|h[1-6]|tr|ul)\b[^<>]*>|\n", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_CLAUSE_END = re.compile(r"[;|•!?]|[,.] | - ")
_SENTENCE_END = re.compile(r"[;|•!?]|\. (?=[^\W\d_a-zà-ÿ])")
_QUANTITY_END = re.compile(r"[;|•!?]|, |(?<=\w{4})\. ")
_OPENING = 300
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Mention:
    key: str
    finding: Finding
    """Its relevance is not set yet."""
    doubt: Message | None = None
    is_rival: bool = True
    """Whether it speaks against another value of the parameter, even if it is in doubt itself."""


@lru_cache(maxsize=50_000)
def stem(folded: str) -> str:
    """Equal for a word's cases: šířka, šířce and šířkou."""
    while (shorter := _endings().sub("", folded)) != folded and len(shorter) >= _SHORTEST_STEM:
        folded = shorter
    return re.sub(r"c\Z", "k", folded)


@lru_cache(maxsize=1)
def _endings() -> re.Pattern[str]:
    return re.compile(rf"{any_of(folded_words('prose', 'endings'))}\Z")


class Passage:
    def __init__(self, text: str, method: str, language: str | None, name: "Passage | None" = None) -> None:
        """`name` is that of the product that a description is of."""
        text = unescape(_TAG.sub(" ", _BLOCK_TAG.sub(" ; ", text[: 5 * _LONGEST])))
        text = " ".join(text.split())
        self.text = (
            text
            if len(text) <= _LONGEST
            else text[: max(0, *(text.rfind(mark, 0, _LONGEST) for mark in (". ", "; ", " | ")))]
        )
        self.folded = fold(plain(self.text))
        self.method, self.language, self.name = method, language, name or self

    @property
    def is_name(self) -> bool:
        return self.method == NAME

    @cached_property
    def words(self) -> list[re.Match[str]]:
        return list(WORD.finditer(self.folded))

    @cached_property
    def stems(self) -> list[str]:
        return [stem(word[0]) for word in self.words]

    @cached_property
    def is_screen(self) -> bool:
        """Whether the product has a screen, by its name or by how its description opens."""
        sign = pattern(r"""<<screens>>|[0-9] ?(?:"|<<inches>>).{0,30}[0-9]{4} ?[x×] ?[0-9]{3}""")
        return any(sign.search(each.folded, 0, _OPENING) for each in (self.name, self))

    def quantities(self, places: Iterable[int] | None) -> list[Quantity]:
        """Those of the clauses around these places, or all. Reading a whole description would be slow."""
        cuts = [0, *(found.end() for found in _QUANTITY_END.finditer(self.folded)), len(self.text) + 1]
        chosen = range(1, len(cuts)) if places is None else sorted({bisect_right(cuts, each) for each in places})
        clauses = ((cuts[each - 1], self.text[cuts[each - 1] : cuts[each]]) for each in chosen)
        return [
            replace(each, start=each.start + start, end=each.end + start)
            for start, text in clauses
            if re.search("[0-9]", text)
            for each in find_quantities(text, self.language)
        ]

    def finding(self, start: int, end: int, label: str | None = None) -> Finding:
        return Finding(self.text[start:end], 1, self.method, label=label)

    def clause_before(self, position: int) -> str:
        return _CLAUSE_END.split(self.folded[max(0, position - _REACH) : position])[-1]

    def clause_after(self, position: int) -> str:
        return _CLAUSE_END.split(self.folded[position : position + _REACH], 1)[0]

    def sentences(self) -> list[tuple[int, int]]:
        ends = [found.span() for found in _SENTENCE_END.finditer(self.text)]
        return list(zip([0, *(end for _, end in ends)], [*(start for start, _ in ends), len(self.text)], strict=True))

    def hedge(self, start: int, end: int) -> Message | None:
        """A denial, a limit, an option or a comparison around this span, or a thing that it is only meant for."""
        before, after = self.clause_before(start), self.clause_after(end)
        if pattern(r"(?:<<values.bounds|limits>>\.?|[<>≤≥~]) ?\Z").search(before):
            return doubts.HEDGED
        if pattern("<<denials|options|values.optional|values.comparing>>").search(before):
            return doubts.HEDGED
        if pattern(r"\)? ?<<values.or|values.bounds|values.comparing>> ?(?:[0-9]|\Z)").match(after):
            return doubts.HEDGED
        if pattern(r"\)? ?\(?<<values.or|values.optional|options>>").match(after):
            return doubts.HEDGED
        return doubts.OF_OTHER_THING if self._is_meant_for(start, before) else None

    def names_part(self, folded: str, own: str = "") -> bool:
        """Whether a stretch names a part or an accessory that neither the product's name begins with nor `own` has."""
        known = {*self.name.stems[:3], *map(stem, WORD.findall(own))}
        return any(stem(found[0]) not in known for found in pattern("<<specs.parts|parts>>").finditer(folded))

    def _is_meant_for(self, start: int, before: str) -> bool:
        if self.is_name and pattern(r" \+ |<<gifts>>").search(self.folded, 0, start):
            return True
        # Capitalised, the word is a model's: iPhone 12 Pro.
        offset, lists = start - len(before), "<<meant_for|meant_for_in_names>>" if self.is_name else "<<meant_for>>"
        return any(self.text[offset + found.start()].islower() for found in pattern(lists).finditer(before))

    def word_before(self, position: int) -> str:
        """The word that only a space parts from this place."""
        found = re.search(rf"(?<!\w)({LETTER}+) \Z", self.folded[max(0, position - 40) : position])
        return found[1] if found else ""
