"""A label without what does not change its meaning: case, diacritics, punctuation and a unit."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.values.units import plain, whole_unit
from shopcrawl.extraction.vocabulary.phrases import stem_of

_BRACKET = re.compile(r"[(\[]((?:[^()\[\]]|\(A\))*)[)\]]")
_WORD = re.compile(r"[^\W_]+|[+%]")
_SIDES = re.compile(r"(?<!\w)[^\W\d]{1,10}(?: ?[x×*/] ?[^\W\d]{1,10}){1,2}(?!\w)")
_BETWEEN_SIDES = re.compile(r" ?[x×*/] ?")
_TAIL = re.compile(r" ?[,/] ?| ")
_LONGEST = 200


@dataclass(frozen=True)
class Spelling:
    name: str
    """As printed, without its unit."""
    words: tuple[str, ...]
    """Folded, outside brackets."""
    aside: tuple[str, ...]
    """The words in brackets."""

    @cached_property
    def key(self) -> str:
        """All the words run together, so that it is equal for Wi-Fi and WiFi."""
        return "".join(self.words + self.aside)

    @cached_property
    def bare_key(self) -> str:
        return "".join(self.words)

    @cached_property
    def stems(self) -> frozenset[str]:
        """The words without their endings, so that `displeje` in a name equals `Displej` in a heading."""
        return frozenset(map(stem_of, self.words + self.aside))


@lru_cache(maxsize=8192)
def spelling_of(label: str) -> Spelling:
    label = plain(label[:_LONGEST]).strip(" :*")
    name = " ".join(
        _BRACKET.sub(lambda bracket: bracket[0] if _without_units(bracket[1], True) else " ", label).split()
    )
    name = _without_units(name, False)
    return Spelling(name, _words(_BRACKET.sub(" ", name)), _words(" ".join(_BRACKET.findall(name))))


def _without_units(text: str, bracketed: bool) -> str:
    """The text without a closing unit, and without a legend of sides such as `W x H x D`."""
    text = _SIDES.sub(
        lambda found: "" if _names_sides(found[0], bracketed or found.start() > 0) else found[0], text
    ).strip(" ,;-")
    if bracketed and whole_unit(text, None):
        return ""
    for gap in _TAIL.finditer(text):
        head, tail = text[: gap.start()], text[gap.end() :]
        if not (unit := whole_unit(tail, None)):
            continue
        before, _, last = head.rpartition(" ")
        if fold(last) in folded_words("values", "in"):
            return before
        # A spelled or one-letter unit after a space is part of the name: number of pages, USB A.
        if gap[0] != " " or (1 < len(tail) <= 3 and unit.name.lower() == tail.lower()):
            return head
    return text


def _names_sides(text: str, follows_name: bool) -> bool:
    sides = _BETWEEN_SIDES.split(fold(text))
    # Two letters around a slash are an abbreviation, such as A/C.
    is_legend = follows_name and len(sides) > 1 + ("/" in text)
    return is_legend and all(len(side) == 1 or side in folded_words("values", "sides") for side in sides)


def _words(text: str) -> tuple[str, ...]:
    neutral = folded_words("specs", "neutral")
    return tuple(word.replace("ß", "ss") for word in _WORD.findall(fold(text)) if word not in neutral)
