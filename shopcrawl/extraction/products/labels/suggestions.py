"""The labels that a shop prints and the catalog lacks."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Category, Parameter
from shopcrawl.extraction.catalog.tree import MAX_KEY_LENGTH
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.items import find_items
from shopcrawl.extraction.products.labels.doubts import speaks_of_parcel
from shopcrawl.extraction.products.labels.guessing import Sample, guessed_parameter, reads
from shopcrawl.extraction.products.labels.matching import known_as
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import is_placeholder

_MOST_SAMPLES = 20
_ALIKE = 0.87


@dataclass(frozen=True)
class Suggestion:
    label: str
    """As printed, without its unit."""
    pages: int
    samples: tuple[str, ...]
    category: str | None
    """The deepest category that holds all the pages with this label."""
    key: str
    parameter: Parameter
    is_synonym: bool
    """Whether the label is another name of the existing parameter with this key, and not a new parameter."""


@dataclass
class _Seen:
    names: Counter[str] = field(default_factory=Counter)
    samples: dict[str, Sample] = field(default_factory=dict)
    lineage: tuple[str | None, ...] = ()
    beside: set[str] = field(default_factory=set)
    """Parameters that have a row of their own on the same page, so the label is none of them."""


def suggest(
    pages: Iterable[tuple[Page, str | None]], catalog: Catalog, taught: Collection[str] = ()
) -> list[Suggestion]:
    """The unknown labels on product pages, most frequent first, but not the `taught` ones, which rules read."""
    unknown: dict[str, _Seen] = {}
    skipped = {"", *(spelling_of(label).key for label in taught)}
    for page, category in pages:
        _note(page, catalog.categories.get(category, catalog.categories[None]), unknown, skipped)
    suggestions = []
    keys: set[str] = set()
    for seen in sorted(unknown.values(), key=lambda seen: -seen.names.total()):
        suggestions.append(_proposed(seen, catalog, keys))
        keys.add(suggestions[-1].key)
    return suggestions


def _note(page: Page, category: Category, unknown: dict[str, _Seen], skipped: set[str]) -> None:
    # A series' table is no row of the page. Each model has its own.
    printed = [*page.once(find_rows), *(row for item in page.once(find_items) if item.is_model for row in item.rows)]
    rows = {row: known_as(row, category.parameters) for row in printed}
    present = {key for keys in rows.values() for key in keys}
    new = {spelling_of(row.label).key: row for row, keys in rows.items() if not keys and not is_placeholder(row.value)}
    for key in (key for key in new if key not in skipped):
        row, seen = new[key], unknown.setdefault(key, _Seen(lineage=category.lineage))
        seen.names[spelling_of(row.label).name] += 1
        seen.lineage = tuple(each for each in seen.lineage if each in category.lineage)
        seen.beside |= present
        if len(seen.samples) < _MOST_SAMPLES:
            seen.samples.setdefault(row.one_line, Sample(row.label, row.one_line, page.language))


def _proposed(seen: _Seen, catalog: Catalog, used: set[str]) -> Suggestion:
    label, samples, category = seen.names.most_common(1)[0][0], list(seen.samples.values()), seen.lineage[0]
    valid = catalog.parameters(category)
    guess = guessed_parameter(label, samples)
    absent = ((key, each) for key, each in valid.items() if key not in BUILT_IN and key not in seen.beside)
    alike = (pair for pair in absent if _resembles(guess, pair[1]) and reads(pair[1], samples))
    # What another category defines under this very name keeps its key, so that its values stay in one column.
    others = (pair for each in catalog.categories.values() for pair in each.own.items() if pair[0] not in valid)
    same = (pair for pair in others if pair[0] not in used and _has_label(pair[1], label) and reads(pair[1], samples))
    key, parameter = next(same, None) or next(alike, None) or (free_key(label, {*catalog.parameter_keys, *used}), guess)
    return Suggestion(label, seen.names.total(), tuple(seen.samples), category, key, parameter, key in valid)


def _has_label(parameter: Parameter, label: str) -> bool:
    return any(spelling_of(each).key == spelling_of(label).key for each in parameter.labels)


def _resembles(guess: Parameter, parameter: Parameter) -> bool:
    """Whether the guess is spelled nearly as one of the parameter's labels, or as one with a word more."""
    spelling = spelling_of(guess.name)
    if speaks_of_parcel(guess.name) != speaks_of_parcel(parameter.name):
        return False
    for other in map(spelling_of, parameter.labels):
        more = [word for word in spelling.words + spelling.aside if word not in other.words]
        extends = other.stems < spelling.stems and len(more) == 1 and guess.unit and parameter.unit
        if extends and not listed("parts").search(more[0]):
            return True
        if other.stems == spelling.stems or SequenceMatcher(None, other.key, spelling.key).ratio() >= _ALIKE:
            return True
    return False


def free_key(label: str, taken: set[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", fold(label).replace("ß", "ss")))[: MAX_KEY_LENGTH - 6]
    numbered = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(key for key in numbered if key not in taken)
