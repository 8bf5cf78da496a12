"""Values that have no row of their own: a labelled part of a row, one side of dimensions, an entry of a list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import zip_longest

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import GUESSED, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Values
from shopcrawl.extraction.products.labels import match_rows
from shopcrawl.extraction.products.labels.doubts import speaks_of_extra, speaks_of_parcel
from shopcrawl.extraction.products.labels.index import index_of
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.extraction.values.counts import Thing, counted_thing
from shopcrawl.extraction.values.parts import Part, entries_of, parts_of
from shopcrawl.extraction.values.sides import side_named

_LISTED = 0.92
_COUNTS_DIFFER = message("spec.counts_differ", "Two rows give different counts.")
_pattern = WordLists("prose").pattern


def row_values(page: Page, parameters: Mapping[str, Parameter], rows: Sequence[Row] | None = None) -> Values:
    """What these rows or the page's give. A parameter's own row wins over what is within another."""
    rows = page.once(find_rows) if rows is None else rows
    return _within(page, parameters, rows) | match_rows(page, parameters, rows)


def _within(page: Page, parameters: Mapping[str, Parameter], rows: Sequence[Row]) -> Values:
    """Nobody has asked for such a reading, so one in doubt is only a suggestion."""
    found = match_rows(page, parameters, [inner for row in rows for inner in _inner_rows(row, page.language)])
    found = _features(page, parameters, rows) | found
    for key, parameter in parameters.items():
        if key in found or parameter.type is not ValueType.NUMBER:
            continue
        if (thing := counted_thing(parameter.name, parameter.unit)) and thing.is_code:
            found[key] = _counts(page, parameter, thing, rows)
        elif side_named(parameter.name, parameter.unit) and len(spelling_of(parameter.name).words) == 1:
            found[key] = _sides(page, parameter, rows)
    return {key: list(map(_sure_or_suggested, findings)) for key, findings in found.items() if findings}


def _sure_or_suggested(finding: Finding) -> Finding:
    return finding if finding.relevance >= TRUSTED else replace(finding, relevance=min(finding.relevance, GUESSED))


def _inner_rows(row: Row, language: str | None) -> Iterator[Row]:
    """`Rozměry: šířka 60 cm, výška 85 cm` holds two rows, and so does `Váha: 5 kg (s nohou), 4 kg (bez nohy)`."""
    if _names_only(row, "holders|dimensions"):
        parts = parts_of(row.one_line, language)
        for part, following in zip_longest(parts, parts[1:]):
            # An entry with no label may go on with this one's value: Barva: černá, bílá.
            if (label := _label_of(part)) and (following is None or following.words):
                yield replace(row, label=label, value=part.text)
    if re.search("[0-9]", row.value) and _pattern(r"[ (]<<values.with>> ").search(fold(row.value)):
        for part in parts_of(row.one_line, language):
            if part.remark and not part.lead and not part.heading:
                yield replace(row, label=f"{row.label} {part.remark}", value=part.text)


def _label_of(part: Part) -> str:
    own = part.lead or part.label
    return own and " ".join(filter(None, (own, part.heading, part.remark)))


def _names_only(row: Row, lists: str) -> bool:
    """Whether the label consists of words from these lists."""
    spelling = spelling_of(row.label)
    words = " ".join(spelling.words + spelling.aside)
    named = _pattern(f"<<{lists}>>")
    return bool(named.search(words)) and not _pattern("<<values.and|joiners>>").sub("", named.sub("", words)).strip()


def _features(page: Page, parameters: Mapping[str, Parameter], rows: Sequence[Row]) -> Values:
    """A yes that is not spelled out: `Reproduktory: 2x 2 W`, `Výbava: reproduktory, pivot`."""
    found: Values = {}
    if not (wanted := {key for key, each in parameters.items() if each.type is ValueType.BOOLEAN}):
        return found
    index = index_of(parameters)

    def named(label: str) -> set[str]:
        return wanted.intersection(index.named(spelling_of(label).key) or index.meant(label))

    for row in (row for row in rows if not _is_foreign(page, row)):
        if (keys := named(row.label)) and _is_some(row.one_line, page.language):
            texts = dict.fromkeys(keys, row.one_line)
        elif _pattern("<<feature_lists>>").search(fold(row.label)) and _lists_own(row):
            texts = {key: entry for entry in entries_of(row.one_line) for key in named(entry)}
        else:
            continue
        for key, text in texts.items():
            found.setdefault(key, [replace(row.finding(page, _LISTED), text=text, numbers=(Decimal(1),), value="yes")])
    return found


def _is_some(text: str, language: str | None) -> bool:
    """Whether the text is one positive quantity and nothing else."""
    found = find_quantities(text, language) if text[:1].isdigit() else []
    return len(found) == 1 and found[0].end == len(text) and all(each.number > 0 for each in found[0].amounts)


def _lists_own(row: Row) -> bool:
    return not _pattern("<<denials|options|values.optional|values.negations>>").search(fold(row.label))


def _is_foreign(page: Page, row: Row) -> bool:
    return bool(row.section and (speaks_of_parcel(row.section) or speaks_of_extra(page, row.section)))


def _sides(page: Page, parameter: Parameter, rows: Sequence[Row]) -> list[Finding]:
    own = [row for row in rows if _names_only(row, "dimensions")]
    found = match_rows(page, {"sides": _dimensions(parameter.unit)}, own).get("sides", []) if own else []
    read = ((each, parameter.read(each, page.language)) for each in found)
    return [side for each, side in read if side and side.numbers[0] in each.numbers]


@cache
def _dimensions(unit: str | None) -> Parameter:
    return Parameter(type=ValueType.DIMENSIONS, unit=unit, synonyms=tuple(sorted(folded_words("prose", "dimensions"))))


def _counts(page: Page, parameter: Parameter, thing: Thing, rows: Sequence[Row]) -> list[Finding]:
    found: list[Finding] = []
    for row in rows:
        is_list = thing.mention.search(fold(row.value)) and _names_only(row, "port_lists")
        if (is_list or _is_own_row(row, thing)) and not _is_foreign(page, row):
            found += filter(None, [parameter.read(row.finding(page, _LISTED), page.language)])
    sure = [each for each in found if each.relevance >= TRUSTED]
    if len({each.numbers for each in sure}) > 1:
        return [each.at_most(GUESSED, _COUNTS_DIFFER) for each in sure[:2]]
    return (sure or found)[:1]


def _is_own_row(row: Row, thing: Thing) -> bool:
    """As `HDMI` and `Anzahl HDMI-Anschlüsse` are."""
    rest, times = thing.mention.subn("", fold(row.label))
    return bool(times) and not re.search(r"\w", _pattern("<<values.count_of|values.sockets>>").sub("", rest))
