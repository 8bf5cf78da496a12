"""The words around a value in a sentence or a delimited line."""

import re
from collections.abc import Sequence
from functools import lru_cache

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.page import VisibleText

# A full stop ends a clause only before a capital, so that "cca. 5 kg" and "1.5 kg" stay whole.
_BREAK = re.compile(
    r"\n|[;!?|•·*()]|,(?!\d)|(?<!\d),| [-–—] | / (?![a-z]{1,3}\b)|\.(?= [^\Wa-z\dáčďéěíňóřšťúůýž]|\n|$)"
)
_WORD = re.compile(r"[^\W_]+(?:[.,'’-][^\W_]+)*")
_LONGEST_CLAUSE = 160
_REACH = 4


def clause_before(visible: VisibleText, offset: int, floor: int = 0) -> int:
    """Where the clause that holds an offset starts."""
    start = max(floor, offset - _LONGEST_CLAUSE)
    breaks = (match.end() for match in _BREAK.finditer(visible.text, start, offset + 2) if match.end() <= offset)
    return max(breaks, default=start)


def clause_after(visible: VisibleText, offset: int, ceiling: int | None = None) -> int:
    end = min(len(visible.text) if ceiling is None else ceiling, offset + _LONGEST_CLAUSE)
    found = _BREAK.search(visible.text, offset, end + 2)
    return min(found.start(), end) if found else end


def telling_words(text: str) -> list[str]:
    """The words of a text without fillers such as 'only' and 'about'."""
    return [word for word in _WORD.findall(text) if fold(word) not in folded_words("page", "fillers")]


def stands_alone(visible: VisibleText, start: int, end: int) -> bool:
    """Whether a span has only fillers beside it in its clause, as an item of a list has."""
    around = visible.text[clause_before(visible, start) : start], visible.text[end : clause_after(visible, end)]
    return not telling_words(" ".join(around))


def is_in_sentence(visible: VisibleText, start: int, end: int) -> bool:
    """Whether words run on beside a span, as they do not beside a value after its label or in a list."""
    opening, closing = visible.line(start)
    lead, rest = (
        visible.text[max(opening, start - _LONGEST_CLAUSE) : start],
        visible.text[end : min(closing, end + _LONGEST_CLAUSE)],
    )
    if lead.rstrip().endswith(":") or stands_alone(visible, start, end):
        return False
    words = _WORD.findall(f"{lead} {rest}")
    return sum(word.islower() for word in words) >= 2 or rest.endswith(".")


def words_before(visible: VisibleText, offset: int, floor: int = 0) -> list[str]:
    """The nearest telling words in the clause, nearest first."""
    return _until_number(telling_words(visible.text[clause_before(visible, offset, floor) : offset])[::-1])


def words_after(visible: VisibleText, offset: int, ceiling: int | None = None) -> list[str]:
    return _until_number(telling_words(visible.text[offset : clause_after(visible, offset, ceiling)]))


def _until_number(words: list[str]) -> list[str]:
    """Words beyond another number belong to that number."""
    count = next((number for number, word in enumerate(words) if word[0].isdigit()), len(words))
    return words[: min(count, _REACH)]


def same_word(one: str, other: str) -> bool:
    """Whether two words differ only in their endings, as sloupec and sloupci do."""
    return bool(inflected(one).fullmatch(fold(other)) or inflected(other).fullmatch(fold(one)))


def among(cues: Sequence[str], words: Sequence[str]) -> bool:
    return any(same_word(cue, word) for cue in cues for word in words)


@lru_cache(maxsize=4096)
def inflected(phrase: str) -> re.Pattern[str]:
    """Matches a phrase in folded text with any endings on its words."""
    stems = [
        re.escape(word[: max(4, len(word) - 2)]) + r"[^\W\d]{0,4}"
        if len(word) > 3 and word.isalpha()
        else re.escape(word)
        for word in re.findall(r"\w+|\S", fold(phrase))
    ]
    return re.compile(r"(?<!\w)" + " ?".join(stems) + r"(?![^\W\d])")
