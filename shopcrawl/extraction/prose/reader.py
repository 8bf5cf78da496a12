"""Gathers what a name and a description say of each parameter, and tells the sure values from the suggestions."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import ANSWERED, GUESSED, TRUSTED, Finding
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.labels import Labels
from shopcrawl.extraction.prose.measures import Measures
from shopcrawl.extraction.prose.passage import DESCRIPTION, NAME, Mention, Passage, pattern
from shopcrawl.extraction.prose.wordings import find_choices, find_counts, find_ratios
from shopcrawl.extraction.values import ValueType

Values = dict[str, list[Finding]]
METHODS = (NAME, DESCRIPTION)
"""Those of the findings in prose."""
_SURE = 0.91
"""Below any row's, so that a row comes first."""
_ROUNDING = Decimal("0.015")
_MOST_FINDINGS = 3


class _Reader:
    def __init__(self, parameters: tuple[tuple[str, Parameter], ...]) -> None:
        self._parameters = {key: each for key, each in parameters if key not in BUILT_IN}
        labels = {key: each.labels for key, each in self._parameters.items()}
        self._labels, self._measures = Labels(labels), Measures(self._parameters, labels)

    def mentions(self, passage: Passage, is_screen: bool) -> list[Mention]:
        labels = list(self._labels.find(passage))
        return [
            *self._measures.find(passage, labels, is_screen),
            *find_choices(passage, self._parameters, labels),
            *find_ratios(passage, self._parameters, labels),
            *find_counts(passage, self._parameters),
        ]


_reader = lru_cache(maxsize=256)(_Reader)


def prose_values(name: str, description: str, parameters: Mapping[str, Parameter], language: str | None) -> Values:
    """Each parameter's findings, the best first. One that is not sure is a suggestion, and asks nobody anything."""
    reader, title = _reader(tuple(parameters.items())), Passage(name, NAME, language)
    passages = [title, Passage(description, DESCRIPTION, language, title)] if description else [title]
    is_screen = any(pattern(r"<<screens>>|[0-9]{4} ?[x×] ?[0-9]{3,4}(?! ?[cm]m)").search(each.folded[:300]) for each in passages)
    by_key: dict[str, list[Mention]] = {}
    for mention in (mention for each in passages for mention in reader.mentions(each, is_screen)):
        by_key.setdefault(mention.key, []).append(mention)
    return {key: _ranked(mentions) for key, mentions in by_key.items()}


def with_prose(
    values: Values,
    parameters: Mapping[str, Parameter],
    language: str | None,
    sources: Collection[str] = METHODS,
    taught: Collection[str] = (),
) -> Values:
    """Adds what the sure name and description in `values` say of the parameters that no row or rule gives."""
    answered = {key for key, found in values.items() if found[0].relevance >= ANSWERED} | {*taught, *BUILT_IN}
    wanted = {key for key, each in parameters.items() if each.type not in (ValueType.TEXT, ValueType.BOOLEAN)} - answered
    name, description = (
        values[key][0].text if key in sources and key in values and values[key][0].relevance >= TRUSTED else ""
        for key in METHODS
    )
    found = prose_values(name, description, parameters, language) if wanted and (name or description) else {}
    return values | {
        key: findings
        for key, findings in found.items()
        if key in wanted and (key not in values or findings[0].relevance >= TRUSTED)
    }


def _ranked(mentions: list[Mention]) -> list[Finding]:
    # Of two that agree, the one in the parameter's own unit is the less rounded.
    mentions = sorted(mentions, key=lambda each: (each.doubt is not None, _is_converted(each.finding)))
    best = mentions[0]
    is_rivalled = any(each.is_rival and not _agree(best.finding, each.finding) for each in mentions)
    findings: list[Finding] = []
    for each in mentions:
        if len(findings) < _MOST_FINDINGS and not any(_agree(each.finding, kept) for kept in findings):
            doubt = each.doubt or (doubts.RIVALLED if is_rivalled or findings else None)
            findings.append(replace(each.finding, relevance=GUESSED if doubt else _SURE, note=doubt))
    return findings


def _is_converted(finding: Finding) -> bool:
    return any(number != round(number, 3) for number in finding.numbers)


def _agree(one: Finding, other: Finding) -> bool:
    if one.value or other.value or len(one.numbers) != len(other.numbers):
        return one.value == other.value and one.value is not None
    slack = _ROUNDING if _is_converted(one) or _is_converted(other) else 0
    return all(abs(a - b) <= abs(a) * slack for a, b in zip(one.numbers, other.numbers, strict=True))
