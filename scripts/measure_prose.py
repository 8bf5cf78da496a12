"""Measures the values read from names and descriptions against the same offers' tables.

    python -m scripts.measure_prose CORPUS_FOLDER [--errors]

The corpus has pairs of offers. Each category's catalog is made from its tables' labels, with no synonyms. A third of
the offers, by the first word of their name, are set aside: `--errors` never shows theirs.
"""

import argparse
import re
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

from scripts.training.corpus import Case, is_set_aside, read_cases
from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import TRUSTED, Finding
from shopcrawl.extraction.prose import prose_values
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.extraction.vocabulary import choice_named

_TOLERANCE = Decimal("0.025")
_VERDICTS = ("right", "broader", "wrong", "unchecked")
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
    every, alike = tuple((each, ()) for each in choices.values()), defaultdict(list)
    for text in choices.values():
        alike[choice_named(text, every, "en") or text].append(text)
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
    if stated.value:
        return given.value == stated.value
    pairs = zip(sorted(given.numbers), sorted(stated.numbers), strict=False)
    return len(given.numbers) == len(stated.numbers) and all(abs(a - b) <= _TOLERANCE * b for a, b in pairs)


def verdict_on(given: Finding, stated: list[Finding]) -> str:
    """`broader` is true but less exact, as Android is for Android TV."""
    if any(agrees(given, each) for each in stated):
        return "right"
    words = set(fold(given.value or "?").split())
    if any(words < set(fold(each.value or "").split()) for each in stated):
        return "broader"
    return "wrong" if stated else "unchecked"


def measure(offer: Case, parameters: dict[str, Parameter], *, tell: bool) -> Counter[str]:
    table: dict[str, list[Finding]] = defaultdict(list)
    for label, text in rows_of(offer):
        if label in parameters and (read := parameters[label].read(Finding(text, 1, label=label), "cs")):
            table[label] += [] if read.note else [read]
    count = Counter(stated=sum(map(bool, table.values())), offers=1)
    for key, (best, *_) in prose_values(offer["name"], offer.get("description", ""), parameters, "cs").items():
        tier = "accepted" if best.relevance >= TRUSTED else "suggested"
        verdict = verdict_on(best, table[key])
        count[f"{tier} {verdict}"] += 1
        if tell and (tier == "accepted") != (verdict == "right"):
            stated = [each.text for each in table[key]]
            print(tier, verdict, offer["name"][:50], key, best.method, best.text, stated, best.note or "", sep=" | ")
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    sides = (case[side] for case in read_cases(arguments.corpus) for side in ("left", "right"))
    offers = list({each["name"]: each for each in sides if each.get("specs")}.values())
    catalogs = catalogs_of(offers)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for offer in offers:
        aside = is_set_aside(offer["name"].lower().split()[0])
        count = measure(offer, catalogs[offer["category"]], tell=arguments.errors and not aside)
        counts["set aside" if aside else "tuned on"] += count
    for part, count in counts.items():
        print(f"{part}: {count['offers']} offers, {count['stated']} values in their tables")
        for tier in ("accepted", "suggested"):
            right, broader, wrong, unchecked = (count[f"{tier} {each}"] for each in _VERDICTS)
            figures = f"precision {right / (right + broader + wrong or 1):.3f}, recall {right / count['stated']:.3f}"
            print(f"  {tier}: {right} right, {broader} broader, {wrong} wrong, {unchecked} with no row; {figures}")


if __name__ == "__main__":
    main()
