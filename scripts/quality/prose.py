"""Values read from names and descriptions, against the same offers' tables.

Each category's catalog is made from its tables' labels, with no synonyms.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from scripts.quality.tables import Row, Table
from scripts.quality.values import are_close
from scripts.training.corpus import Case, is_set_aside, read_cases
from scripts.training.tally import Tally
from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.prose import prose_values
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.extraction.vocabulary import spelled_choices

_SHORT = re.compile(r"[^,;/]{1,20}")


def rows_of(offer: Case) -> list[tuple[str, str]]:
    """The corpus prints an apostrophe for the inch sign."""
    return [(label, re.sub(r"(?<=[0-9]) ?'", '"', text)) for label, text in offer["specs"]]


def parameter_for(label: str, texts: list[str]) -> Parameter | None:
    whole = [found[0] for text in texts if (found := find_quantities(text, "cs")) and not found[0].start]
    if 2 * len(whole) > len(texts):
        (form, unit), _ = Counter((each.form, each.unit) for each in whole).most_common(1)[0]
        return Parameter(name=label, type=ValueType(form), unit=None if unit == "x" else unit)
    choices = {fold(text): text for text in texts if _SHORT.fullmatch(text) and fold(text) not in ("ano", "ne")}
    # A shop has one choice for `černá` and `black`.
    alike = defaultdict(list)
    for folded, text in choices.items():
        [(_, spellings)] = spelled_choices(((text, ()),))
        alike[frozenset([folded, *spellings])].append(text)
    merged = tuple((first, tuple(others)) for first, *others in alike.values())
    return Parameter(name=label, type=ValueType.CHOICE, choices=merged) if len(merged) > 1 else None


def catalogs_of(offers: list[Case]) -> dict[str, dict[str, Parameter]]:
    texts = defaultdict(list)
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for offer in offers:
        for label, text in rows_of(offer):
            texts[label].append(text)
            labels[offer["category"]][label] = None
    parameters = {label: found for label, own in texts.items() if (found := parameter_for(label, own))}
    return {key: {label: parameters[label] for label in own if label in parameters} for key, own in labels.items()}


def agrees(given: Finding, stated: Finding) -> bool:
    return given.value == stated.value if stated.value else are_close(given.numbers, stated.numbers)


def offer_tally(offer: Case, parameters: dict[str, Parameter]) -> Tally:
    """A value that the offer's table lacks cannot be judged, and counts neither way."""
    table = defaultdict(list)
    for label, text in rows_of(offer):
        read = parameters[label].read(Finding(text, 1, label=label), "cs") if label in parameters else None
        if read and not read.note:
            table[label].append(read)
    tally = Tally(wanted=len(table))
    for key, (best, *_) in prose_values(offer["name"], offer.get("description", ""), parameters, "cs").items():
        if key in table:
            tally.add(best.relevance, right=any(agrees(best, each) for each in table[key]), wanted=False)
    return tally


def measure(root: Path) -> Iterator[Row]:
    sides = (case[side] for case in read_cases(root / "matches") for side in ("left", "right"))
    offers = list({each["name"]: each for each in sides if each.get("specs")}.values())
    catalogs = catalogs_of(offers)
    aside = [each for each in offers if is_set_aside(each["name"].lower().split()[0])]
    tally = sum((offer_tally(each, catalogs[each["category"]]) for each in aside), Tally())
    yield Row(Table.CASES, "Values from a name and description", f"ProMapCz: {len(aside)} offers", tally, has_f1=False)
