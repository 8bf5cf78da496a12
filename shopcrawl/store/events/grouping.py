"""Which sightings are of one event. The surest pairs are joined first, whatever the order of their arrival."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product

from shopcrawl.extraction.wanted import one_city
from shopcrawl.store.events.sighting import Sighting, words_of

_MOST_COMPARED = 200
Group = list[Sighting]


def grouped(sightings: Iterable[Sighting]) -> list[Group]:
    """A group for each event, with its most believed sighting first."""
    ranked = sorted(sightings, key=lambda each: each.rank)
    groups = {each: [each] for each in ranked}

    def join(parts: Sequence[Group]) -> None:
        for each in (each for part in parts[1:] for each in part):
            parts[0].append(each)
            groups[each] = parts[0]

    twins = by_key(ranked, lambda each: (each.start_date, each.start_time, each.city, each.words, each.link))
    pairs = [pair for alike in twins.values() for pair in pairwise(alike)]
    firsts = [alike[0] for alike in twins.values()]
    for one, other in [*pairs, *sorted(namesakes(firsts, firsts), key=_unlikeness)]:
        ours, theirs = groups[one], groups[other]
        if ours is not theirs and not any(_clash(*pair) for pair in product(ours, theirs[:_MOST_COMPARED])):
            join([ours, theirs])
    for linked in _linked(ranked):
        parts = list({id(groups[each]): groups[each] for each in linked}.values())
        if len(parts) > 1 and _are_retold(linked, parts):
            join(parts)
    return list(by_key(ranked, lambda each: id(groups[each])).values())


def by_key(sightings: Iterable[Sighting], key: Callable[[Sighting], Hashable]) -> dict[Hashable, Group]:
    found = defaultdict(list)
    for each in sightings:
        found[key(each)].append(each)
    return found


def namesakes(shorter: Iterable[Sighting], longer: Iterable[Sighting]) -> Iterator[tuple[Sighting, Sighting]]:
    """Pairs of one day in which the second name has all the words of the first."""
    index = defaultdict(list)
    for each in longer:
        for word in each.words:
            index[each.start_date, word].append(each)
    for one in shorter:
        rarest = min((index[one.start_date, word] for word in sorted(one.words)), key=len)
        yield from ((one, other) for other in rarest[:_MOST_COMPARED] if other is not one and one.words <= other.words)


def names_fit(one: Sighting, other: Sighting) -> bool:
    return _within(one.words, other.words)


def times_differ(one: Sighting, other: Sighting) -> bool:
    return None not in (one.start_time, other.start_time) and one.start_time != other.start_time


def _cities_differ(one: Sighting, other: Sighting) -> bool:
    return bool(one.city and other.city and one.city != other.city and not one_city(one.city, other.city))


def _within(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one


def _unlikeness(pair: tuple[Sighting, Sighting]) -> tuple[int, ...]:
    one, other = pair
    linked = one.link is not None and one.link == other.link
    return not linked, one.start_time != other.start_time, len(other.words - one.words), one.city != other.city


def _clash(one: Sighting, other: Sighting) -> bool:
    if times_differ(one, other) or _cities_differ(one, other):
        return True
    if one.link and one.link == other.link:
        return not names_fit(one, other) and _share_page(one, other)
    # Two pages may be two addresses of one, and a list's link may redirect.
    if one.link and other.link and not _within(words_of(one.venue), words_of(other.venue)):
        return True
    return one.words != other.words and (_share_page(one, other) or (one.own and other.own and not _is_old(one, other)))


def _share_page(one: Sighting, other: Sighting) -> bool:
    return one.page_id == other.page_id and not _is_old(one, other)


def _is_old(*pair: Sighting) -> bool:
    return any(each.missed_at for each in pair)


def _linked(sightings: list[Sighting]) -> Iterator[Group]:
    """Groups of sightings that link to the same event page: one for each day, then one for all coming days."""
    current = [each for each in sightings if each.link and not each.missed_at]
    yield from by_key(current, lambda each: (each.link, each.start_date)).values()
    coming = (each for each in current if each.last >= each.seen_at.date())
    for linked in by_key(coming, lambda each: each.link).values():
        if all(names_fit(linked[0], each) for each in linked):
            yield linked


def _are_retold(linked: Group, parts: list[Group]) -> bool:
    """Whether an event's own page and the lists that link to it tell of one event, even if name or date differ."""
    told = {(each.start_date, each.start_time) for each in linked if not each.own}
    if sum(each.own for each in linked) != 1 or len({day for day, _ in told}) > 1 or len(parts) > _MOST_COMPARED:
        return False
    pairs = (pair for ours, theirs in combinations(parts, 2) for pair in product(ours, theirs))
    one_hour = len({time for _, time in told} - {None}) <= 1
    return one_hour and not any(_share_page(*pair) or _cities_differ(*pair) for pair in pairs)
