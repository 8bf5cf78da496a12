"""Turns a labelled page into the choices that the models of events learn from."""

import datetime as dt
from collections.abc import Iterator

from scripts.training.corpus import Case
from scripts.training.event_figures import is_same_name, is_same_town, words
from scripts.training.rivals import Choice
from shopcrawl.extraction.events.entries import Entry, find_groups
from shopcrawl.extraction.events.evidence import Evidence
from shopcrawl.extraction.events.naming import Name, Names
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.events.towns import ONLINE, Towns, page_towns
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.trained import Features

Choices = list[tuple[str, Choice]]
"""Each with the model that it teaches."""
_LEAST_LIKENESS = 0.25


def choices_of(case: Case, page: Page) -> Choices:
    return list(_choices(case, Reader(page, dt.date.fromisoformat(case["today"]))))


def _choices(case: Case, reader: Reader) -> Iterator[tuple[str, Choice]]:
    groups, site = find_groups(reader), case["site"]
    # Where a page's events are not all labelled, its questions give some of them.
    labels = case.get("events", [each for each in case.get("queries", ()) if each["expect"]])
    evidence, of_page = Evidence(reader, groups), page_towns(reader) if labels else {}
    features = {entry: each for group in groups for entry, each in zip(group, evidence.of(group), strict=True)}
    names = {entry: each.of(entry) for group in groups if labels for each in [Names(reader, group)] for entry in group}
    matched, repeats = _matched(names, features, labels)
    for group in groups:
        weight = len(group) ** -0.5  # A list's rows are much alike, so they teach less than as many pages.
        towns = Towns(reader, group, of_page) if labels else None
        for entry in group:
            label = matched.get(entry)
            if not label.get("optional") if label else "events" in case and entry not in repeats:
                yield "event", Choice([features[entry]], [bool(label)], site, weight)
            if label and "names" in label:
                fits = [_likeness(each.text, label) for each in names[entry]]
                right = [fit > 0 and fit >= 0.8 * max(fits) for fit in fits]
                yield "event_name", Choice([each.features for each in names[entry]], right, site, weight)
            if label and towns:
                places, town = towns.of(entry), _town(label)
                right = [each == ONLINE if town == "online" else is_same_town(each, town) for each in places]
                yield "event_town", Choice(list(places.values()), right, site, weight)


def _matched(
    names: dict[Entry, list[Name]], features: dict[Entry, dict[str, float]], labels: list[Case]
) -> tuple[dict[Entry, Case], set[Entry]]:
    """Each label's one best entry, and the other entries that may repeat it, which are neither right nor wrong.

    A label whose name no entry has still gets one on its day, which teaches that all the names can be wrong.
    """
    pairs = [
        (_fit(entry, names[entry], features[entry], label), number, entry)
        for number, label in enumerate(labels)
        for entry in names
        if any(str(each.mention.start) == label["date"] for each in entry.row.dates)
    ]
    taken: dict[Entry, int] = {}
    for (named, *_), number, entry in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if entry not in taken and number not in taken.values() and (named or not labels[number].get("optional")):
            taken[entry] = number
    return {entry: labels[number] for entry, number in taken.items()}, {entry for fit, _, entry in pairs if fit[0]}


def _fit(entry: Entry, names: list[Name], features: Features, label: Case) -> tuple[float, ...]:
    # A row with a heading of its own is not the event of its page, even on that day.
    own = [each for each in names if "outer_own_heading" not in each.features]
    named = max((_likeness(each.text, label) for each in own), default=0) if "names" in label else 1
    placed = str(_town(label)) in entry.reader.transcript.of(entry.span)
    return (
        named > 0,
        round(named),
        not entry.dated.mention.relative,
        entry.kind != "prose",
        placed,
        features.get("by_headline", 0),
    )


def _town(label: Case) -> str | None:
    return label.get("place") or label.get("city")


def _likeness(text: str, label: Case) -> float:
    ours = words(text)
    best = max(
        (len(ours & words(each)) / len(ours | words(each)) for each in label["names"] if is_same_name(text, each)),
        default=0,
    )
    return best if best >= _LEAST_LIKENESS else 0
