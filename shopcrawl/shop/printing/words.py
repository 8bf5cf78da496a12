"""Texts, choices, yes or no, and ratios, in the spelling that the shop uses."""

from collections import Counter
from decimal import Decimal

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.values import ValueType, members_of
from shopcrawl.shop.printing.rounding import places, to_places
from shopcrawl.shop.printing.usage import Usage
from shopcrawl.shop.wording import worded


class WordPrinter:
    """Prints one parameter. The shop's own spelling comes first, then for a filter the commonest found one."""

    def __init__(self, parameter: Parameter, usage: Usage, *, is_filter: bool) -> None:
        self._parameter = parameter
        own: Counter[tuple[str, str]] = Counter()
        for sample, count in usage.own.items():
            if parameter.type not in (ValueType.BOOLEAN, ValueType.RATIO):
                own.update({(spelling_key(text), text): count for text in sample.texts})
            elif sample.claim.value and self._says_no_more(text := ", ".join(sample.texts), sample.claim.value):
                own[sample.claim.value, text] += count
        found: Counter[tuple[str, str]] = Counter()
        for meaning, count in usage.found.items():
            if parameter.type is ValueType.RATIO and meaning.value:
                found[meaning.value, meaning.value] += count
            elif parameter.type is ValueType.TEXT and is_filter:
                found.update({(spelling_key(text), text): count for text in self._members(meaning.value or "")})
        self._spellings: dict[str, str] = {}
        for counts in (own, found):
            # 16:9 comes before 1,78:1.
            for key, text in sorted(counts, key=lambda each: (counts is found and "," in each[1], -counts[each], each)):
                self._spellings.setdefault(key, text)
        self._is_capital = bool(own) and all(text[0].isupper() and text[1:].islower() for _, text in own)

    def __call__(self, value: str) -> tuple[str, ...]:
        if self._parameter.type is ValueType.RATIO:
            return (next((text for key, text in self._spellings.items() if _is_one_ratio(key, value)), value),)
        if self._parameter.type is ValueType.BOOLEAN:
            answer = worded((), None, value, self._parameter)
            return (self._spellings.get(value, answer.capitalize() if self._is_capital else answer),)
        return tuple(dict.fromkeys(map(self._spelled, self._members(value))))

    def _spelled(self, text: str) -> str:
        is_raised = self._is_capital and self._parameter.type is ValueType.CHOICE and text.isalpha() and text.islower()
        return self._spellings.get(spelling_key(text), text.capitalize() if is_raised else text)

    def _members(self, value: str) -> list[str]:
        return list(members_of(value)) if value and self._parameter.multiple else [value]

    def _says_no_more(self, text: str, value: str) -> bool:
        """`Ano, 2 W` is no spelling of yes."""
        if self._parameter.type is ValueType.BOOLEAN:
            return spelling_key(text) == worded((), None, value, self._parameter)
        return not any(map(str.isalpha, text)) and text.count(":") == 1


def spelling_key(text: str) -> str:
    """Equal for texts that differ only in spacing and letter case. Beside a digit, case counts: 8 Gb is not 8 GB."""
    return " ".join((text if any(map(str.isdigit, text)) else text.lower()).split())


def _is_one_ratio(one: str, other: str) -> bool:
    """16:10 is 8:5, and 1,78:1 is 16:9 rounded. But 2,39:1 is not 2,4:1."""
    (a, b), (c, d) = (map(Decimal, each.replace(",", ".").split(":")) for each in (one, other))
    if a * d == b * c or (b == 1) == (d == 1):
        return a * d == b * c
    short, quotient = (a, c / d) if b == 1 else (c, a / b)
    return to_places(quotient, max(places(short), 2)) == short
