"""The words of dates, from the locale files."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from dateutil.parser import parserinfo

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.extraction.values.vocabulary import any_of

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
        self._patterns: dict[str, re.Pattern[str]] = {}

    def pattern(self, template: str) -> re.Pattern[str]:
        """For folded text, with each `<<list>>` standing for a whole word from that list."""
        if template not in self._patterns:
            self._patterns[template] = re.compile(re.sub(r"<<(\w+)>>", self._alternatives, template))
        return self._patterns[template]

    def before(self, template: str, text: str, position: int, floor: int = 0) -> re.Match[str] | None:
        """A short match that ends at the position."""
        return self.pattern(rf"(?:{template})\Z").search(text, max(floor, position - 32), position)

    def _alternatives(self, name: re.Match[str]) -> str:
        listed = self._lists.get(name[1]) or self._listed(name[1])
        return rf"(?<![a-z]){any_of(listed)}(?![a-z])" if listed else "(?!)"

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
