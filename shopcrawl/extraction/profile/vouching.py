"""Which places and which markup a site's pages vouch for. A page that is in doubt vouches for nothing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from shopcrawl.extraction.profile.fields import FINDERS
from shopcrawl.extraction.profile.furniture import NEARLY_ALL
from shopcrawl.extraction.profile.profile import Claim, Verdict
from shopcrawl.extraction.profile.signs import Seen, Sign, by_place, printed_values, value_shares

FEWEST = 3
_FEWEST_DISTINCT = 5
_STRAYS, _OFTEN = 0.05, 0.1
_LATEST = 10
_MOST_WEIGHT = 3.0
_NAMED_BARCODE = ("stray", "source", "markup:", "data")
"""The places that call a number a barcode."""


def vouched(key: str, seen: Sequence[Seen], repeated: Sequence[Verdict], products: int) -> Iterator[Verdict]:
    if key not in FINDERS:
        return
    # A page that was sure of furniture is no witness.
    cleared = [_without(each, repeated) for each in seen]
    witnesses = [each for each in cleared if each.sure in {sign.value for sign in each.signs}]
    yield from _places(key, witnesses, _unrepresented(cleared))
    yield from _markup(key, seen)
    if key == "gtin":
        yield from _distinct_barcodes(seen, products)
    if key == "brand":
        yield from _own_brand(seen, witnesses)


def _own_brand(seen: Sequence[Seen], witnesses: Sequence[Seen]) -> Iterator[Verdict]:
    """The shop's name is the brand where some pages are sure of that, and none names another."""
    brands = {each.sure for each in witnesses}.union(*map(printed_values, seen))
    if len(witnesses) >= FEWEST and len(brands) == 1 and any(each.is_held for each in seen):
        sign = next(sign for sign in witnesses[0].signs if sign.value in brands)
        yield Verdict(Claim.OWN_BRAND, "brand", len(witnesses), len(witnesses), "", sign.value, sign.text, _MOST_WEIGHT)


def _without(seen: Seen, repeated: Sequence[Verdict]) -> Seen:
    def is_false(sign: Sign) -> bool:
        return any(each.value == sign.value and each.place in ("", sign.place) for each in repeated)

    return seen._replace(signs=tuple(filterfalse(is_false, seen.signs)))


def _unrepresented(seen: Sequence[Seen]) -> set[str]:
    """Doubtful pages can speak against a place, though never for it: the sure ones may be the odd ones."""
    spoke, lost, sure = Counter[str](), Counter[str](), Counter[str]()
    for each in seen:
        best = next(iter(value_shares(each.signs)), None)
        for place, values in by_place(each.signs).items():
            spoke[place] += 1
            lost[place] += best not in values
            sure[place] += each.sure in values
    return {place for place, n in spoke.items() if lost[place] > (1 - NEARLY_ALL) * n or sure[place] < _OFTEN * n}


def _places(key: str, witnesses: Sequence[Seen], unrepresented: set[str]) -> Iterator[Verdict]:
    outcomes, won, held = defaultdict[str, list[bool]](list), defaultdict[str, set[str]](set), Counter[str]()
    for each in witnesses:
        for place, values in by_place(each.signs).items():
            outcomes[place].append(values == {each.sure})
            won[place] |= values & {each.sure}
            held[place] += each.sure in values
    for place, found in sorted(outcomes.items()):
        only = next(iter(won[place])) if len(won[place]) == 1 else ""
        # A button or markup that has never said anything else may not follow the stock at all.
        is_telling = not only or key != "availability" or place.startswith("phrase")
        if _holds(found) and is_telling and place not in unrepresented:
            yield Verdict(Claim.PLACE, key, sum(found), len(found), place, only, weight=_weight(found))
        elif len(found) >= FEWEST and held[place] <= _STRAYS * len(found):
            yield Verdict(Claim.RIVAL, key, len(found) - held[place], len(found), place)


def _markup(key: str, seen: Sequence[Seen]) -> Iterator[Verdict]:
    found = [each.markup_agrees for each in seen if each.markup_agrees is not None]
    differing = found.count(False)
    if differing >= max(FEWEST, _OFTEN * len(found)):
        yield Verdict(Claim.MARKUP_DIFFERS, key, differing, len(found))
    elif _holds(found) and len({each.sure for each in seen if each.markup_agrees} - {None}) > 1:
        yield Verdict(Claim.MARKUP_AGREES, key, sum(found), len(found), weight=_weight(found))


def _distinct_barcodes(seen: Sequence[Seen], products: int) -> Iterator[Verdict]:
    """One number in ten has a right check digit by chance, so a place that has one on most pages holds barcodes."""
    given = defaultdict[str, list[tuple[set[str], str | None]]](list)
    for each in seen:
        for place, values in by_place(sign for sign in each.signs if sign.is_unseen).items():
            given[place].append((values, each.sure))
    for place, found in sorted(given.items()):
        counts = Counter(value for values, _ in found for value in values)
        own = [len(values) == 1 and counts[min(values)] == 1 and sure in (None, *values) for values, sure in found]
        if place.startswith(_NAMED_BARCODE) and sum(own) >= max(_FEWEST_DISTINCT, products / 2) and _holds(own):
            yield Verdict(Claim.DISTINCT, "gtin", sum(own), len(own), place, weight=_weight(own))


def _holds(outcomes: Sequence[bool]) -> bool:
    """The latest come first. Two failures among them are the start of a change, however long the record."""
    agreed = sum(outcomes)
    return agreed >= FEWEST and len(outcomes) - agreed <= _STRAYS * agreed and outcomes[:_LATEST].count(False) < 2


def _weight(outcomes: Sequence[bool]) -> float:
    """By Laplace's rule of succession, rounded down so that a few more pages leave the profile as it is."""
    odds = (sum(outcomes) + 1) / (outcomes.count(False) + 1)
    return min(int(4 * math.log(odds)) / 4, _MOST_WEIGHT)
