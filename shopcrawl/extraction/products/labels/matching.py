"""Rows become parameters through the catalog's names and synonyms, or else through the vocabulary."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.labels.doubts import NEAR_SECTIONS, is_parcels, section_doubt, value_doubt
from shopcrawl.extraction.products.labels.index import LabelIndex, index_of
from shopcrawl.extraction.products.labels.senses import row_senses, usual_meanings
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import ValueType

_NAMED = 0.95
_SPELLED = 0.92
_UNSURE = 0.6
_ROUNDING = Decimal("0.01")
_MOST_ROUNDING = Decimal("0.02")
_MOST_FINDINGS = 5


@dataclass(frozen=True)
class _Match:
    key: str
    finding: Finding
    is_sure: bool
    """Whether the row is surely about this parameter, even if its value is in doubt."""
    basis: "_Basis"


class _Basis(IntEnum):
    """What a row was matched by. Where a row is surely a parameter's, those of a later basis are left out."""

    CATALOG = auto()
    VOCABULARY = auto()
    AMBIGUOUS_WORD = auto()


class _Naming(NamedTuple):
    """One way to read a row's label."""

    keys: list[str]
    relevance: float
    note: Message | None = None
    with_section: bool = False
    basis: _Basis = _Basis.CATALOG


def match_rows(
    page: Page, parameters: Mapping[str, Parameter], rows: Iterable[Row] | None = None
) -> dict[str, list[Finding]]:
    """Each parameter's findings in these rows or the page's, best first. Built-in ones come from the offer instead."""
    index, rows = index_of(parameters), page.once(find_rows) if rows is None else list(rows)
    usual = cache(lambda: usual_meanings(row.label for row in (*page.once(find_rows), *rows)))
    found: dict[str, list[_Match]] = {}
    for row in rows:
        for match in _matches(page, row, parameters, _namings(row, index, parameters, usual)):
            found.setdefault(match.key, []).append(match)
    # A catalog may give the maker's code labels of its own.
    return {key: _ranked(matches) for key, matches in found.items() if key not in BUILT_IN or key == "mpn"}


def known_as(row: Row, parameters: Mapping[str, Parameter], usual: Collection[str] = ()) -> list[str]:
    """The parameters that have the row's label, whatever its value."""
    namings = _namings(row, index_of(parameters), parameters, lambda: usual)
    return [key for each in namings if each.relevance > _UNSURE for key in each.keys]


def _matches(page: Page, row: Row, parameters: Mapping[str, Parameter], namings: Iterable[_Naming]) -> list[_Match]:
    for keys, relevance, note, with_section, basis in namings:
        printed = row.finding(page, relevance, note)
        possible = [key for key in keys if with_section or not is_parcels(row, parameters[key])]
        read = {key: finding for key in possible if (finding := parameters[key].read(printed, page.language))}
        # A unit settles which of several parameters is meant; a bare number would fit them all.
        fitting = {key: finding for key, finding in read.items() if finding.note == printed.note}
        if basis is _Basis.AMBIGUOUS_WORD and not fitting:
            continue  # Neither the word nor the value speaks for it.
        fitting = fitting or read
        if len(fitting) > 1:
            note = message(
                "spec.several_parameters",
                "'{label}' fits several parameters: {keys}.",
                label=row.label,
                keys=", ".join(fitting),
            )
        matches = []
        for key, finding in fitting.items():
            doubt = note or (None if with_section else section_doubt(page, row, parameters[key]))
            if doubt:
                # That the label fits several parameters says more than the label's earlier doubt.
                own = finding.note if finding.note != printed.note or len(fitting) == 1 else doubt
                finding = replace(finding, note=own).at_most(_UNSURE, doubt)
            elif odd := value_doubt(finding, parameters[key]):
                finding = finding.at_most(DOUBTFUL, odd)
            matches.append(_Match(key, finding, doubt is None, basis))
        if matches:
            return matches
        if len(possible) == 1 and (unknown := parameters[possible[0]].unrecognised(printed)):
            is_own = not section_doubt(page, row, parameters[possible[0]])
            return [_Match(possible[0], unknown, False, basis)] if is_own else []
    return []


def _namings(
    row: Row, index: LabelIndex, parameters: Mapping[str, Parameter], usual: Callable[[], Collection[str]]
) -> Iterator[_Naming]:
    """The parameters that the row may give: by the catalog's own labels, and only then by the vocabulary."""
    label = spelling_of(row.label)
    for section in map(spelling_of, row.sections[:NEAR_SECTIONS]):
        if keys := index.spelled(section, label):
            yield _Naming(keys, _SPELLED, with_section=True)
    if row.section and listed("amounts").fullmatch(fold(label.name)):
        keys = [key for key in index.named(spelling_of(row.section).key) if parameters[key].unit]
        yield _Naming(keys, _SPELLED, with_section=True)
    if keys := index.named(label.key):
        yield _Naming(keys, _NAMED)
        return
    shorter = index.named(label.bare_key) if label.aside else []
    if repeated := [key for key in index.named("".join(label.aside)) if key in shorter]:
        yield _Naming(repeated, _NAMED)
    yield from _by_vocabulary(row, index, parameters, usual)
    if shorter:
        note = message(
            "spec.longer_label", "The label says more than the parameter's name: '{label}'.", label=row.label
        )
        yield _Naming(shorter, _UNSURE, note)


def _by_vocabulary(
    row: Row, index: LabelIndex, parameters: Mapping[str, Parameter], usual: Callable[[], Collection[str]]
) -> Iterator[_Naming]:
    senses, with_section = row_senses(row.label, row.section)
    sure, possible = index.sensed(senses, usual) if senses else ([], [])
    if sure:
        yield _Naming(
            sure, _SPELLED, None, with_section, _Basis.AMBIGUOUS_WORD if len(senses) > 1 else _Basis.VOCABULARY
        )
    # Any value reads as a text, so nothing would speak for it.
    if typed := [key for key in possible if parameters[key].type is not ValueType.TEXT]:
        note = message("spec.ambiguous_label", "'{label}' can also mean something else.", label=row.label)
        yield _Naming(typed, _UNSURE, note, with_section, _Basis.AMBIGUOUS_WORD)


def _ranked(matches: list[_Match]) -> list[Finding]:
    basis = min((each.basis for each in matches if each.finding.relevance >= TRUSTED), default=max(_Basis))
    kept_matches = (each for each in matches if each.basis <= basis)
    matches = sorted(kept_matches, key=lambda match: -match.finding.relevance)
    best = matches[0].finding
    rival = next((each.finding for each in matches if each.is_sure and not _agree(best, each.finding)), None)
    findings: list[Finding] = []
    for finding in (match.finding for match in matches):
        if len(findings) < _MOST_FINDINGS and not any(_agree(finding, kept) for kept in findings):
            findings.append(finding)
    if rival:
        return [
            each.at_most(
                DOUBTFUL,
                message("spec.rows_differ", "Two rows differ: '{one}' and '{other}'.", one=best.text, other=rival.text),
            )
            for each in findings
        ]
    return findings


def _agree(one: Finding, other: Finding) -> bool:
    if not one.numbers or len(one.numbers) != len(other.numbers):
        return one.numbers == other.numbers and fold(one.value or "") == fold(other.value or "")
    slack = _ROUNDING if one.unit else 0
    pairs = zip(one.numbers, other.numbers, strict=True)
    return all(abs(a - b) <= abs(a) * slack or _rounds_to(a, b) or _rounds_to(b, a) for a, b in pairs)


def _rounds_to(exact: Decimal, rough: Decimal) -> bool:
    """As 12,2 does to 12. Where rounding moves it much, as from 1,4 to 1, they are two values."""
    half_step = Decimal(5).scaleb(min(int(rough.as_tuple().exponent), 0) - 1)
    return abs(exact - rough) <= min(half_step, abs(exact) * _MOST_ROUNDING)
