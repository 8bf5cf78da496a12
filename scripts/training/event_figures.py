"""Scores the whole reader of events, each site with models that were fitted without it."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from scripts.training.corpus import Case
from scripts.training.pages import using
from shopcrawl.extraction.events import Event, find_event, find_events
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.trained import Model

Pages = Sequence[tuple[Case, Page]]
Models = Mapping[str, Mapping[str, Model]]
"""By site and name. Other sites are not scored."""


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def is_same_name(found: str, labelled: str) -> bool:
    """It has most of the label's words, and is not a whole paragraph."""
    ours, theirs = words(found), words(labelled)
    return len(ours & theirs) >= 0.6 * min(len(ours), len(theirs)) > 0 and len(ours) <= len(theirs) + 12


def is_same_town(found: str | None, labelled: str | None) -> bool:
    return bool(found and labelled) and _plain(found)[:4] == _plain(labelled)[:4]


def is_same_event(event: Event, label: Case) -> bool:
    return str(event.start) == label["date"] and any(is_same_name(event.name, name) for name in label["names"])


def calendar_counts(pages: Pages, models: Models) -> Counter[str]:
    count = Counter[str]()
    for case, page, today in _each(pages, models):
        missed = [each for each in case["events"] if not each.get("optional")]
        here = Counter(wanted=len(missed))
        for event in find_events(page, today):
            label = next((each for each in missed if is_same_event(event, each)), None)
            if not label and any(is_same_event(event, each) for each in case["events"]):
                continue  # An optional event, or a second performance on the same day.
            trusted = event.relevance >= TRUSTED
            here.update(given=1, right=bool(label), trusted=trusted, trusted_right=trusted and bool(label))
            if label:
                missed.remove(label)
                if label["place"] not in (None, "online"):
                    here.update(placed=1, city=is_same_town(event.city, label["place"]))
        count += here
        if here["given"] + here["wanted"]:
            count.update(pages=1, page_f1=2 * here["right"] / (here["given"] + here["wanted"]))
    return count


def question_counts(pages: Pages, models: Models) -> Counter[str]:
    count = Counter[str]()
    for case, page, today in _each(pages, models):
        for query in case["queries"]:
            event = find_event(page, dt.date.fromisoformat(query["date"]), query["city"], today)
            count.update({"asked": 1, "found": bool(event)} if query["expect"] else {"traps": 1, "refused": not event})
            if event and query["expect"]:
                answer = _plain(f"{event.title or ''} {event.headline or ''} {event.text[:600]}")
                count.update(facts=len(query["facts"]), told=sum(_plain(fact) in answer for fact in query["facts"]))
        if "events" in case:
            given = {str(event.start) for event in find_events(page, today)}
            wanted = {event["date"] for event in case["events"]}
            count.update(days=len(given) + len(wanted), right_days=2 * len(given & wanted))
    return count


def report(calendars: Counter[str], questions: Counter[str]) -> str:
    events = _line(
        f1=(2 * calendars["right"], calendars["given"] + calendars["wanted"]),
        precision=(calendars["right"], calendars["given"]),
        recall=(calendars["right"], calendars["wanted"]),
        f1_by_page=(calendars["page_f1"], calendars["pages"]),
        city=(calendars["city"], calendars["placed"]),
        trusted_precision=(calendars["trusted_right"], calendars["trusted"]),
        trusted_recall=(calendars["trusted_right"], calendars["wanted"]),
    )
    answers = _line(
        found=(questions["found"], questions["asked"]),
        refused=(questions["refused"], questions["traps"]),
        facts=(questions["told"], questions["facts"]),
        programme=(questions["right_days"], questions["days"]),
    )
    return f"{events}\n{answers}"


def _each(pages: Pages, models: Models) -> Iterator[tuple[Case, Page, dt.date]]:
    for case, page in pages:
        if case["site"] in models:
            with using(models[case["site"]]):
                yield case, page, dt.date.fromisoformat(case["today"])


def _plain(text: str | None) -> str:
    return "".join((text or "").split()).strip(":,;.").casefold()


def _line(**shares: tuple[float, float]) -> str:
    return "  ".join(f"{name} {part / (whole or 1):.3f}" for name, (part, whole) in shares.items())
