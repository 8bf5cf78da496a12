"""Sets what the page's data says of the shown variant beside what the page itself says."""

from collections.abc import Sequence
from dataclasses import replace

from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.products.item import Item, Values
from shopcrawl.extraction.products.variants import notes

_CODES = ("sku", "gtin", "mpn")


def with_own_values(values: Values, shown: Item, variants: Sequence[Item]) -> Values:
    merged = dict(values)
    for key, own in shown.findings.items():
        if key != "name" or key not in values:
            merged[key] = _merged(key, values.get(key, []), own, is_variant=len(variants) > 1)
    return merged


def _merged(key: str, printed: list[Finding], own: list[Finding], *, is_variant: bool) -> list[Finding]:
    if not printed or printed[0].relevance < ANSWERED:
        # With no variants there is no picker to vouch for the data, and platforms give the shop's name as the brand.
        is_sure = key != "brand" and (is_variant or key in ("price", "gtin"))
        return [*(own if is_sure else [each.at_most(0.8, notes.ONLY_IN_DATA) for each in own]), *_others(printed, own)]
    best, mine = printed[0], own[0]
    if key == "brand" or (key == "image" and not is_variant):
        return printed
    if best.content == mine.content:
        is_second_witness = is_variant or best.method == "page"
        raised = is_second_witness and mine.relevance > best.relevance
        return [replace(best, relevance=mine.relevance, note=mine.note), *printed[1:]] if raised else printed
    # The page often prints the code and picture of the whole product, and the lowest of its prices.
    if mine.relevance >= TRUSTED and (is_variant and (key in (*_CODES, "image") or best.relevance < TRUSTED)):
        return [*own, *_others(printed, own)]
    if key in _CODES and best.relevance < DOUBTFUL:
        return [*(each.at_most(0.8, notes.ONLY_IN_DATA) for each in own), *_others(printed, own)]
    if mine.relevance >= TRUSTED and (is_variant or key == "gtin"):
        printed = [best.at_most(DOUBTFUL, notes.SOURCES_DIFFER), *printed[1:]]
    return [*printed, *_others(own, printed)]


def _others(findings: list[Finding], kept: list[Finding]) -> list[Finding]:
    """The findings with another value than those kept, as their alternatives."""
    contents = [each.content for each in kept]
    return [each.at_most(0.4, notes.SOURCES_DIFFER) for each in findings if each.content not in contents]
