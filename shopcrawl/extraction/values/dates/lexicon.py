"""The words of dates, from the locale files."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from dateutil.parser import parserinfo

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.base.locales.patterns import WordLists

DASH = "[-‐‑‒–—−]"
GAP = r"[^\S\n]"
_FOREIGN_ABBREVIATION = 4


class Lexicon(parserinfo):
    """One language's words, or all languages'. Pages often keep their template's month names, so those of other
    languages count too, unless they are short enough to be something else."""

    def __init__(self, lang: str | None) -> None:
        every = [words(language, "dates") for language in LANGUAGES]
        self._own = [words(lang, "dates")] if lang else every
        borrowed = [*self._own, *(file for file in every if file.get("month_first"))]
        months: list[Any] = [
            (*_forms(borrowed, "months", number), *(form for form in _forms(every, "months", number) if _is_long(form)))
            for number in range(12)
        ]
        self.MONTHS = months
        super().__init__()
        self.dayfirst = not (lang and self._own[0].get("month_first"))
        self._borrowed = borrowed
        self.everyday = self._listed("everyday")
        self.leading = {form for number in range(12) for form in _forms(borrowed[len(self._own) :], "months", number)}
        self.relative = {fold(word): days for file in self._own for word, days in file.get("relative", {}).items()}
        # Sets, because "So" is a Czech Saturday and a German Sunday.
        self.weekdays: dict[str, frozenset[int]] = {}
        for number in range(7):
            for form in (*_forms(every, "weekdays", number), *_forms(borrowed, "short_weekdays", number)):
                self.weekdays[form] = self.weekdays.get(form, frozenset()) | {number}
        self._lists: dict[str, Iterable[str]] = {
            "weekday": self.weekdays,
            "long_weekday": [form for number in range(7) for form in _forms(self._own, "weekdays", number)],
            "relative": self.relative,
        }
        self.pattern = WordLists("dates", "[a-z]", lambda _, key: self._lists.get(key) or self._listed(key)).pattern

    def before(self, template: str, text: str, position: int, floor: int = 0) -> re.Match[str] | None:
        """A short match that ends at the position."""
        return self.pattern(rf"(?:{template})\Z").search(text, max(floor, position - 32), position)

    def _listed(self, key: str) -> frozenset[str]:
        return frozenset(fold(word) for file in self._borrowed for word in file.get(key, ()))


def lexicon(lang: str | None) -> Lexicon:
    code = (lang or "")[:2].lower()
    return _lexicon(code if words(code, "dates") else None)


_lexicon = cache(Lexicon)


def _forms(files: Sequence[dict[str, list[str]]], key: str, number: int) -> list[str]:
    return [form for file in files if key in file for form in fold(file[key][number]).split()]


def _is_long(form: str) -> bool:
    return len(form) > _FOREIGN_ABBREVIATION
