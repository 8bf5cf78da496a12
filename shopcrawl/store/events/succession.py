"""Follows the events of one page from crawl to crawl."""

from collections.abc import Callable, Hashable
from datetime import datetime

from shopcrawl.extraction.values.dates.rules import next_day
from shopcrawl.store.events.grouping import Group, by_key
from shopcrawl.store.events.sighting import Sighting

_SAME_DAY: tuple[Callable[[Sighting], Hashable], ...] = (
    lambda each: (each.start_date, each.start_time, each.words, each.city),
    lambda each: (each.start_date, each.words, each.city, each.link),
    lambda each: (each.start_date, each.link or each),
)


def succeed(old: Group, new: Group, now: datetime) -> Group:
    """Hands each old sighting's event to the new one that continues it, and returns those that none continues."""
    for key in _SAME_DAY:
        old = _hand_over(old, new, key)
    # A past event cannot move: another date is then the next one of a series.
    coming = {each: None for each in old if each.is_upcoming(now)}
    past = [each for each in old if each not in coming]
    return past + _hand_over(list(coming), new, lambda each: (each.words, each.city, each.link))


def _hand_over(old: Group, new: Group, key: Callable[[Sighting], Hashable]) -> Group:
    successors = by_key((each for each in new if not each.event_uid), key)
    left = []
    for shared, earlier in by_key(old, key).items():
        later = successors.get(shared, [])
        if len(later) != len(earlier):
            left += earlier
            continue
        for before, after in zip(_in_order(earlier), _in_order(later), strict=True):
            after.event_uid = before.event_uid
            # A page that prints only "every Tuesday" gives another first day each week.
            rule = before.repeats if before.repeats == after.repeats else None
            if rule and after.start_date == next_day(before.start_date, rule, after.seen_at.date()):
                after.start_date = before.start_date
    return left


def _in_order(sightings: Group) -> Group:
    return sorted(sightings, key=lambda each: (each.start_date, str(each.start_time)))
