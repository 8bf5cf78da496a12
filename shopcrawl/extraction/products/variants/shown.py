"""Sets what the page's data says of the shown variant beside what the page itself says."""

from collections.abc import Sequence
from dataclasses import replace

from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.products.item import Item, Values
from shopcrawl.extraction.products.variants import notes
from shopcrawl.extraction.products.variants.model import UNCONFIRMED

_CODES = ("sku", "gtin")


def with_own_values(values: Values, shown: Item, variants: Sequence[Item]) -> Values:
    """The page's offer, completed and corrected by the shown variant's, or by that of its only product."""
    is_variant = len(variants) > 1
    merged = _without_siblings(values, shown, variants) if is_variant else dict(values)
    for key, own in shown.findings.items():
        if key in _CODES and not is_variant:
            continue  # Their models have weighed the data.
        if key != "name":
            merged[key] = _merged(key, merged.get(key, []), own, is_variant=is_variant)
        elif key not in values or (
            own[0].method == "data" and not words_of(values[key][0].text) <= words_of(own[0].text)
        ):
            merged[key] = own
    return merged


def _without_siblings(values: Values, shown: Item, variants: Sequence[Item]) -> Values:
    """Themes often write the first variant's codes and price into the page, whichever is shown."""

    def is_siblings(key: str) -> bool:
        owners = [
            each
            for each in variants
            if key in each.findings and each.findings[key][0].content == values[key][0].content
        ]
        return bool(owners) and not any(each.shown for each in owners)

    dropped = list(_CODES) if any(key in values and is_siblings(key) for key in _CODES) else []
    if "price" in values and "price" in shown.findings and is_siblings("price"):
        dropped.append("price")
    kept = {key: found for key, found in values.items() if key not in dropped}
    if "gtin" in kept and kept["gtin"][0].method == "markup":
        kept["gtin"] = [each.at_most(DOUBTFUL, notes.OF_THE_PAGE) for each in kept["gtin"]]
    return kept


def _merged(key: str, printed: list[Finding], own: list[Finding], *, is_variant: bool) -> list[Finding]:
    # With no variants, a script's data may be stale or internal.
    is_sure = is_variant or key == "price"
    alone = own if is_sure else [each.at_most(UNCONFIRMED, notes.ONLY_IN_DATA) for each in own]
    if not printed or printed[0].relevance < ANSWERED:
        return [*alone, *_others(printed, own)]
    best, mine = printed[0], own[0]
    if key == "image" and not is_variant:
        return printed
    if best.content == mine.content:
        # The data does not answer what the page's words cast doubt on, such as "obvykle skladem".
        is_settled = is_variant and mine.relevance > best.relevance and best.note not in notes.OF_WORDING
        return [replace(best, relevance=mine.relevance, note=mine.note), *printed[1:]] if is_settled else printed
    # The page often prints the code and picture of the whole product, and the lowest of its prices.
    if is_variant and (key in (*_CODES, "image") or best.relevance < TRUSTED <= mine.relevance):
        return [*own, *_others(printed, own)]
    if best.method == "button":
        return [*alone, *_others(printed, own)]
    if mine.relevance >= TRUSTED and is_variant:
        printed = [best.at_most(DOUBTFUL, notes.SOURCES_DIFFER), *printed[1:]]
    return [*printed, *_others(own, printed)]


def _others(findings: list[Finding], kept: list[Finding]) -> list[Finding]:
    """The findings with another value than those kept, as their alternatives."""
    contents = [each.content for each in kept]
    return [each.at_most(0.4, notes.SOURCES_DIFFER) for each in findings if each.content not in contents]
