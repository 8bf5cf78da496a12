"""All events that a page's visible text announces. Three models judge each dated thing: whether, what and where."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.building import Verdict, built
from shopcrawl.extraction.events.columns import slot
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt, unproven
from shopcrawl.extraction.events.entries import Entry, Group, find_groups
from shopcrawl.extraction.events.evidence import Evidence
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Role, struck_out
from shopcrawl.extraction.events.naming import Name, Names
from shopcrawl.extraction.events.openers import look_of
from shopcrawl.extraction.events.reader import Found, Reader, is_generic
from shopcrawl.extraction.events.towns import Towns, page_towns
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.trained import Features, shares, trained

_LEAST_GUESS = 0.2
"""A town that is less likely is not even offered for review, nor an event in a tolerant answer."""
_LONGEST_CONFERENCE_DAYS = 7
_WORDS_OF_EVENTS = ("under_events", "page_event", "types", "tickets", "class_event", "declared")
_CIRCUMSTANCES = ("timed", "venues", "where", "types", "tickets")


def visible_events(reader: Reader) -> list[Found]:
    groups = find_groups(reader)
    evidence, least = Evidence(reader, groups), _LEAST_GUESS if reader.tolerant else ANSWERED
    likely = []
    for group in groups:
        judged = zip(group, evidence.of(group), strict=True)
        scored = [(entry, features, trained("event").probability(features)) for entry, features in judged]
        if kept := [each for each in scored if each[2] >= least]:
            likely.append((group, kept))
    # Most pages end here, before any field or town of theirs is read.
    if not likely:
        return []
    of_page = page_towns(reader)
    verdicts = [each for group, kept in likely for each in _verdicts(reader, group, kept, of_page)]
    listed = [found for each in verdicts if each.entry.kind == "row" for found in built(each)]
    alone = sorted((each for each in verdicts if each.entry.kind != "row"), key=_rank)
    singles = _without_repeats([found for each in alone for found in built(each)], listed)
    return sorted([*singles, *_without_agenda(listed, singles)], key=lambda found: found.span.start)


def _verdicts(
    reader: Reader,
    group: Group,
    kept: list[tuple[Entry, dict[str, float], float]],
    of_page: dict[str, dict[str, float]],
) -> Iterator[Verdict]:
    names, towns = Names(reader, group), Towns(reader, group, of_page)
    for entry, features, chance in kept:
        places = towns.of(entry)
        town_share, town = max(zip(_shares("event_town", [*places.values()]), places, strict=True), default=(0.0, ""))
        place = places[town] if town_share >= _LEAST_GUESS else None
        if not (rivals := [each for each in names.of(entry) if not (place and each.text == town)]):
            continue
        name, name_share = _best_name(rivals)
        doubts = unproven(
            event=chance >= TRUSTED and _is_attested(features) and not cue("private").search(fold(name.text)),
            day=True,
            city=town_share >= TRUSTED and not _may_be_away(place or {}),
            name=name_share >= TRUSTED
            and _is_printed_as_name(entry, name)
            and not _may_be_neighbours(group, entry, name),
        )
        yield Verdict(
            entry,
            chance * name_share,
            name,
            town if place and town else None,
            "borrowed" not in (place or {"borrowed"}),
            doubts,
        )


def _is_attested(features: Features) -> bool:
    """Exams and shifts have hours and places too, and a heading alone may head anything. It takes both."""

    def has(*keys: str) -> bool:
        return any(features.get(key, 0) >= ANSWERED for key in keys)

    # A town is enough under "Concerts", in a template that calls its rows events, or where each links to its details.
    toured = has("town") and has("under_types", "class_event", "declared", "list_linked")
    return toured or (has(*_WORDS_OF_EVENTS) and has(*_CIRCUMSTANCES))


def _may_be_away(town: Features) -> bool:
    """Whether the town is only a box office's, or the organiser's while the event names a venue of its own."""
    if "otherwise_labelled" in town and not {"located", "titled", "hosted"} & town.keys():
        return True
    return "borrowed_for_venue" in town and not {"titled", "hosted", "around_labelled"} & town.keys()


def _is_printed_as_name(entry: Entry, name: Name) -> bool:
    """An article's headline is seldom the name of the event that it tells of, nor a site's title that of a row.

    A tour is the exception, where the site's host spells the same name. A picture's description may say anything,
    and a struck-out name holds no longer.
    """
    borrowed = entry.kind == "row" and "title" in name.features and name.features.get("site_of_tour", 0) < TRUSTED
    struck = name.field and struck_out(entry.reader.transcript, name.field.span.start)
    return entry.kind != "prose" and not (borrowed or struck or "pictured" in name.features)


def _may_be_neighbours(group: Group, entry: Entry, name: Name) -> bool:
    """Whether a loose line may belong to the row before or after, since lines like it stand on both sides of a date."""
    reader, transcript, first = entry.reader, entry.reader.transcript, group[0].row
    if entry.kind != "row" or not name.field or not first.span.start:
        return False
    line, above = transcript.line(name.field.span.start), transcript.line(first.span.start - 1)
    node = entry.row.node
    if node.tag != "br" and transcript.span(node).start <= line.start < transcript.span(node).end:
        return False
    if line.end < entry.dated.span.start:
        below = transcript.line(entry.dated.span.end).end + 1
        rivalled = any(each.role == Role.OPEN and each.span.start == below for each in entry.fields)
        return rivalled and not look_of(transcript, line)
    if line.start < entry.dated.span.end or above.start in reader.calendar.dividers:
        return False
    text = transcript.of(above)
    titles = above.size <= LONGEST_FIELD and not text.endswith((":", ".")) and not is_generic(text)
    return titles and all(mark(transcript, above) == mark(transcript, line) for mark in (slot, look_of))


def _shares(model: str, rivals: list[Features]) -> list[float]:
    return shares([trained(model).score(features) for features in rivals])


def _best_name(names: list[Name]) -> tuple[Name, float]:
    """Places that print the same text add up."""
    ranked = sorted(
        zip(_shares("event_name", [each.features for each in names]), names, strict=True), key=lambda each: -each[0]
    )
    totals: dict[str, float] = defaultdict(float)
    for share, name in ranked:
        totals[fold(name.text)] += share
    best = max((name for _, name in ranked), key=lambda name: totals[fold(name.text)])
    return best, totals[fold(best.text)]


def _rank(verdict: Verdict) -> tuple[bool, float]:
    return verdict.entry.kind == "prose", -verdict.chance


def _without_repeats(singles: list[Found], listed: list[Found]) -> list[Found]:
    """A page prints the date of its event several times, and sums up the days of its list. The best account stays."""
    days = {found.event.start for found in listed}
    kept: list[Found] = []
    for found in singles:
        event = found.event
        if event.start in days and _sums_up(found, listed):
            continue
        twin = next((number for number, each in enumerate(kept) if _repeats(found, each)), None)
        if twin is None:
            kept.append(found)
        else:
            kept[twin] = _completed(kept[twin], found)
    return kept


def _completed(best: Found, other: Found) -> Found:
    """What one mention of an event proves holds for its other mentions."""
    event, doubts = best.event, best.doubts
    if other.event.end and not event.end:
        event = replace(event, start=other.event.start, end=other.event.end)
    if (other.event.name, other.event.start) == (event.name, event.start):
        doubts -= {EventDoubt.EVENT, EventDoubt.DAY} - other.doubts
    if other.event.city and event.city is None:
        return replace(
            best,
            event=replace(event, city=other.event.city),
            doubts=doubts | {EventDoubt.CITY},
            own_city=other.own_city,
        )
    if other.event.city == event.city:
        doubts -= {EventDoubt.CITY} - other.doubts
    return replace(best, event=event, doubts=doubts)


def _sums_up(found: Found, listed: list[Found]) -> bool:
    event = found.event
    if event.end:
        long = (event.end - event.start).days > _LONGEST_CONFERENCE_DAYS
        return long or bool(cue("programme").search(fold(event.name)))
    names = (fold(each.event.name) for each in listed if each.event.start == event.start)
    return found.in_prose or any(name in fold(event.text) or fold(event.name) in name for name in names)


def _repeats(found: Found, earlier: Found) -> bool:
    one, other = found.event, earlier.event
    elsewhere = found.own_city and earlier.own_city and one.city != other.city and one.name != other.name
    cards = found.listed and earlier.listed and (one.name, one.time) != (other.name, other.time)
    return not (elsewhere or cards) and (other.covers(one.start) or one.covers(other.start))


def _without_agenda(listed: list[Found], singles: list[Found]) -> list[Found]:
    """The days and talks of a conference are not events of their own, unless they have their own pages."""
    if not singles:
        return listed
    whole = singles[0].event
    if ((whole.end or whole.start) - whole.start).days > _LONGEST_CONFERENCE_DAYS:
        return listed
    inside = [found for found in listed if whole.covers(found.event.start) and not found.event.url]
    return [] if len(inside) == len(listed) else listed
