"""Gathers what a name and a description say of each parameter, and tells the sure values from the suggestions."""

from collections.abc import Collection, Mapping, Set
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from shopcrawl.base.locales import LANGUAGES
from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.catalog.parameter import ORDERED
from shopcrawl.extraction.findings import ANSWERED, GUESSED, TRUSTED, Finding
from shopcrawl.extraction.products.labels.senses import label_senses, labels_of
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.choices import Chooser
from shopcrawl.extraction.prose.counts import coded_thing, find_counts, find_ratios
from shopcrawl.extraction.prose.labels import Labels
from shopcrawl.extraction.prose.measures import Measures
from shopcrawl.extraction.prose.passage import DESCRIPTION, NAME, Mention, Passage
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.extraction.values.units import catalog_unit
from shopcrawl.extraction.vocabulary.choices import choice_set
from shopcrawl.extraction.vocabulary.meanings import meanings
from shopcrawl.extraction.vocabulary.translating import translated

Values = dict[str, list[Finding]]
METHODS = (NAME, DESCRIPTION)
"""Those of the findings in prose."""
_SURE = 0.91
"""Below any row's, so that a row comes first."""
_ROUNDING = Decimal("0.015")
_MOST_FINDINGS = 3
_SOUGHT_AS_TEXT = ("color", "panel")


class _Reader:
    def __init__(self, parameters: tuple[tuple[str, Parameter], ...], language: str | None) -> None:
        given = {key: each for key, each in parameters if key not in BUILT_IN}
        labels = {key: _all_labels(each, language) for key, each in given.items()}
        self.texts = {key for key, each in given.items() if each.type is ValueType.TEXT}
        self._parameters = given | {key: _as_choice(given[key]) for key in self.texts}
        self.readable = {key for key, each in self._parameters.items() if each.choices or each.type in ORDERED}
        self._labels, self._measures = Labels(labels), Measures(self._parameters, labels)
        self._chooser = Chooser(self._parameters)
        self._counting = {key: each for key, each in given.items() if coded_thing(each)}

    def mentions(self, passage: Passage, wanted: Set[str]) -> list[Mention]:
        labels = list(self._labels.find(passage))
        found = (
            *self._measures.find(passage, labels, wanted),
            *self._chooser.find(passage, labels, wanted),
            *find_ratios(passage, self._parameters, labels),
            *find_counts(passage, self._counting),
        )
        return [each for each in found if each.key in wanted]


# Thousands of categories have a reader each, and inherit most of their parameters.
@lru_cache(maxsize=8192)
def _all_labels(parameter: Parameter, language: str | None) -> tuple[str, ...]:
    languages = [language] if language in LANGUAGES and language else LANGUAGES
    return (*parameter.labels, *(label for one in languages for label in labels_of(parameter, one)))


class _Same:
    """A category's parameters as a key. Comparing them all would take longer than reading a name."""

    def __init__(self, parameters: Mapping[str, Parameter]) -> None:
        self.parameters = parameters

    def __hash__(self) -> int:
        return id(self.parameters)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.parameters is self.parameters


@lru_cache(maxsize=2048)
def _reader(same: _Same, language: str | None) -> _Reader:
    return _shared_reader(tuple(same.parameters.items()), language)


_shared_reader = lru_cache(maxsize=256)(_Reader)


def prose_values(
    name: str, description: str, parameters: Mapping[str, Parameter], language: str | None, known: Collection[str] = ()
) -> Values:
    """The findings of the parameters that are not `known`, the best first. One that is not sure is a suggestion."""
    reader = _reader(_Same(parameters), language)
    if not (wanted := reader.readable.difference(known)) or not (name or description):
        return {}
    title = Passage(name, NAME, language)
    by_key: dict[str, list[Mention]] = {}
    for passage in [title, Passage(description, DESCRIPTION, language, title)] if description else [title]:
        for mention in reader.mentions(passage, wanted):
            by_key.setdefault(mention.key, []).append(mention)
    found = {key: _ranked(mentions) for key, mentions in by_key.items()}
    for key in reader.texts & found.keys():
        found[key] = [replace(each, value=translated(each.text, parameters[key].name)) for each in found[key]]
    return {key: findings for key, findings in found.items() if findings}


def with_prose(
    values: Values,
    parameters: Mapping[str, Parameter],
    language: str | None,
    taught: Collection[str] = (),
    *,
    name_only: bool = False,
) -> Values:
    """Adds what the sure name and description in `values` say of the parameters that no row or rule gives."""
    known = {key for key, found in values.items() if found[0].relevance >= ANSWERED}.union(taught)
    texts = {key: values[key][0].text for key in METHODS if key in values and values[key][0].relevance >= TRUSTED}
    found = prose_values(
        texts.get(NAME, ""), "" if name_only else texts.get(DESCRIPTION, ""), parameters, language, known
    )
    return values | {key: each for key, each in found.items() if key not in values or each[0].relevance >= TRUSTED}


@lru_cache(maxsize=8192)
def _as_choice(parameter: Parameter) -> Parameter:
    """A text such as a colour is sought among the vocabulary's choices, and kept as a text."""
    sets = {None if each.qualifiers else meanings()[each.meaning].choices for each in label_senses(parameter.name)}
    if len(sets) != 1 or (name := sets.pop()) not in _SOUGHT_AS_TEXT or parameter.multiple:
        return parameter
    return parameter.model_copy(update={"type": ValueType.CHOICE, "choices": choice_set(name, "en")})


def _ranked(mentions: list[Mention]) -> list[Finding]:
    # Of two that agree, the one in the parameter's own unit is the less rounded.
    if len(mentions) > 1:
        mentions = sorted(mentions, key=lambda each: (each.doubt is not None, _is_converted(each.finding)))
    best = mentions[0]
    is_rivalled = any(each.is_rival and not _agree(best.finding, each.finding) for each in mentions[1:])
    findings: list[Finding] = []
    for each in mentions:
        is_value = each.finding.numbers or each.finding.value
        if is_value and len(findings) < _MOST_FINDINGS and not any(_agree(each.finding, kept) for kept in findings):
            doubt = each.doubt or (doubts.RIVALLED if is_rivalled or findings else None)
            findings.append(replace(each.finding, relevance=GUESSED if doubt else _SURE, note=doubt))
    return findings


def _is_converted(finding: Finding) -> bool:
    return bool(finding.unit) and _printed_unit(finding) != catalog_unit(finding.unit or "").name


def _printed_unit(finding: Finding) -> str | None:
    return next((each.unit for each in find_quantities(finding.text, None)), None)


def _agree(one: Finding, other: Finding) -> bool:
    if one.value or other.value or len(one.numbers) != len(other.numbers):
        return one.value == other.value and one.value is not None
    if one.numbers == other.numbers:
        return True
    slack = _ROUNDING if _printed_unit(one) != _printed_unit(other) else 0
    return all(abs(a - b) <= abs(a) * slack for a, b in zip(one.numbers, other.numbers, strict=True))
