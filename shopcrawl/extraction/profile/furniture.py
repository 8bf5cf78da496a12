"""Values that a site's pages repeat because the template has them, and not because the products share them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.profile.profile import Claim, Verdict
from shopcrawl.extraction.profile.signs import Seen, printed_values, value_shares

NEARLY_ALL = 0.8
_FEWEST_REPEATS = {"sku": 5, "gtin": 5, "mpn": 5, "description": 10, "image": 10}
"""These fields tell products apart. A few variants with a page each may share one."""
_FEWEST = 5
_FEWEST_OVERRULING = 3
_FEWEST_SOLD_OUT = 20


def repeated_values(key: str, seen: Sequence[Seen], products: int) -> Iterator[Verdict]:
    if key in _FEWEST_REPEATS:
        yield from _the_same(key, seen, products)
    else:
        yield from _fixed(key, seen, products)


def _fixed(key: str, seen: Sequence[Seen], products: int) -> Iterator[Verdict]:
    """Repetition is not enough, since all products may have one price, brand or state. Pages must speak against it."""
    texts = {sign[:2]: sign.text for each in seen for sign in each.signs}
    having = defaultdict[tuple[str, str], list[Seen]](list)
    for each in seen:
        for pair in {sign[:2] for sign in each.signs}:
            having[pair].append(each)
    fixed = {pair: pages for pair, pages in having.items() if len(pages) >= max(_FEWEST, NEARLY_ALL * products)}
    dormant = {value for (place, value), pages in fixed.items() if _is_dormant(place, value, pages)}
    for (place, value), pages in sorted(fixed.items()):
        if key == "price":
            claim = _of_fixed_price(value, pages)
        else:
            is_false = _is_dormant(place, value, pages) or _is_overruled(key, value, pages, dormant)
            claim = Claim.FURNITURE if is_false else None
        if claim:
            yield Verdict(claim, key, len(pages), products, place, value, texts[place, value])


def _the_same(key: str, seen: Sequence[Seen], products: int) -> Iterator[Verdict]:
    for value, count in Counter(value for each in seen for value in {sign.value for sign in each.signs}).items():
        if count < _FEWEST:
            continue
        sign = next(sign for each in seen for sign in each.signs if sign.value == value)
        # What stands in for a missing value, such as the site's own summary, is only on the pages that have none.
        stands_in = sign.is_unseen or (key in ("description", "image") and all(each.sure != value for each in seen))
        among = sum(any(other.place == sign.place for other in each.signs) for each in seen) if stands_in else products
        if count >= NEARLY_ALL * among and (stands_in or count >= _FEWEST_REPEATS[key]):
            yield Verdict(Claim.SAME, key, count, max(among, count), value=value, text=sign.text)


def _of_fixed_price(value: str, pages: Sequence[Seen]) -> Claim | None:
    """It loses to a likelier amount that differs from product to product, and is doubted beside a plausible one."""
    winners = [best for each in pages for best, share in value_shares(each.signs).items() if share >= ANSWERED]
    if len(set(winners) - {value}) >= _FEWEST_OVERRULING and 2 * winners.count(value) < len(winners):
        return Claim.FURNITURE
    rivals = [{sign.value for sign in each.signs if sign.score > 0} - {value} for each in pages]
    is_rivalled = sum(map(bool, rivals)) >= NEARLY_ALL * len(pages)
    return Claim.SAME if is_rivalled and len(set().union(*rivals)) >= _FEWEST else None


def _is_overruled(key: str, value: str, pages: Sequence[Seen], dormant: set[str]) -> bool:
    if key == "brand":
        # Only the source has it, and most pages print another, and not always the same one.
        printed = [printed_values(each) for each in pages]
        others = [each for each in printed if each and value not in each]
        return 2 * len(others) > len(pages) and len(set().union(*others)) > 1
    sure = [each.sure for each in pages if each.sure and each.sure not in dormant]
    overruled = len(sure) - sure.count(value)
    return overruled >= _FEWEST_OVERRULING and 2 * overruled > len(sure)


def _is_dormant(place: str, state: str, pages: Sequence[Seen]) -> bool:
    """A notice that a style sheet shows when it is due: all is "sold out", on pages that also print "in stock"."""
    printed = [{sign.value for sign in each.signs if sign.place.startswith("phrase")} for each in pages]
    is_notice = state == "OutOfStock" and place.startswith("phrase") and len(pages) >= _FEWEST_SOLD_OUT
    return is_notice and 2 * sum("InStock" in each for each in printed) > len(pages)
