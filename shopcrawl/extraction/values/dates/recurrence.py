"""Words for a series, such as "every Tuesday" and "the first Saturday of the month", in folded text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.values.dates.lexicon import DASH
from shopcrawl.extraction.values.dates.rules import WEEKDAYS

_NTH = r"(?:<<nth>>|(?<![\d.])[1-4]\.)"
_AND = r"(?: ?[,/&+] ?| <<dates.and>> )"
_IN = r"(?:<<dates.this|dates.fillers>> ){0,2}"
_THROUGH = rf" ?{DASH} ?| <<dates.until>> "
_PHRASE = (
    rf"(?P<every><<every>> {_IN})?(?P<nth>{_NTH}(?:{_AND}{_NTH}){{0,3}} )?"
    rf"(?P<days><<day>>(?:(?:{_AND}|{_THROUGH}){_IN}(?:<<every>> )?<<day>>){{0,6}})(?P<month>,? <<of_month>>)?"
)
_LAST = 4
_LONGEST_LEAD = 50


class Recurrence(NamedTuple):
    rule: str
    start: int
    end: int


def find_recurrences(folded: str) -> Iterator[Recurrence]:
    done = 0
    # A search for the whole phrase would be tried at each letter of the page.
    for day in SERIES_WORDS.listed("day").finditer(folded):
        if day.start() < done:
            continue
        match = SERIES_WORDS.pattern(_PHRASE).search(folded, max(done, day.start() - _LONGEST_LEAD), day.end() + 150)
        if match:
            done = match.end()
            if rule := _rule(match):
                yield Recurrence(rule, *match.span())


def weekdays_in(text: str) -> list[int]:
    """From 0 for Monday; "Tuesday to Friday" gives four."""
    found: list[int] = []
    for match in SERIES_WORDS.pattern(rf"(?P<through>(?:{_THROUGH}){_IN})?(?P<day><<day>>)").finditer(text):
        number = _days()[match["day"]]
        steps = (number - found[-1]) % 7 if found and match["through"] else 1
        found += [(number - back) % 7 for back in reversed(range(steps))]
    return sorted(set(found))


def weekly(weekdays: Iterable[int], fortnightly: bool = False) -> str:
    return f"FREQ=WEEKLY{';INTERVAL=2' * fortnightly};BYDAY={','.join(WEEKDAYS[each] for each in weekdays)}"


def _rule(match: re.Match[str]) -> str | None:
    days = weekdays_in(match["days"])
    printed = SERIES_WORDS.pattern(_NTH).findall(match["nth"] or "")
    places = [int(each[0]) - 1 if each.endswith(".") else _numbered("agenda", "ordinals")[each] for each in printed]
    if places == [1] and match["every"] and not match["month"]:
        return weekly(days, fortnightly=True)
    if places and (match["month"] or match["every"]):
        numbers = [-1 if each == _LAST else each + 1 for each in places]
        return f"FREQ=MONTHLY;BYDAY={','.join(f'{number}{WEEKDAYS[day]}' for number in numbers for day in days)}"
    return weekly(days) if match["every"] or SERIES_WORDS.listed("plural").search(match["days"]) else None


@cache
def _numbered(topic: str, key: str) -> dict[str, int]:
    """Each form in a list of forms, with its place in that list."""
    lists = (words(language, topic).get(key, ()) for language in LANGUAGES)
    return {form: number for each in lists for number, forms in enumerate(each) for form in fold(forms).split()}


@cache
def _days() -> dict[str, int]:
    return _numbered("dates", "weekdays") | _numbered("agenda", "plural_weekdays")


def _entries(topic: str, key: str) -> Iterable[str]:
    made = {"day": _days(), "plural": _numbered("agenda", "plural_weekdays"), "nth": _numbered("agenda", "ordinals")}
    return made.get(key) or folded_words(topic, key)


SERIES_WORDS = WordLists("agenda", "[a-z]", _entries)
