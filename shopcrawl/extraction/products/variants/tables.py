"""Variants in a table with a row for each, with its code or its own button."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import is_struck
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import parse_options, with_telling_options
from shopcrawl.extraction.products.variants.records import amount_in
from shopcrawl.extraction.values import find_prices, read_availability, valid_gtin

_MOST_COLUMNS = 20
_LONGEST_HEAD = 40
# What a column holds, by its heading. The first that fits decides.
_COLUMNS = (
    ("seller", "<<variants.sellers>>"),
    ("gtin", "<<parameters.gtin|gtin_labels>>"),
    ("mpn", "<<variants.mpn>>"),
    ("sku", "<<parameters.sku|sku_labels>>"),
    ("skipped", "<<net_before|old_before|regular_before|saving_before|unit_before|variants.amounts>>"),
    ("price", "<<price_labels>>"),
    ("availability", "<<parameters.availability|values.InStock>>"),
    ("name", "<<parameters.name|variants.goods>>"),
    ("option", "<<variants.color|variants.size|variants.variant>>"),
)


def in_tables(page: Page) -> Iterator[Source]:
    for table in page.visible.tagged("table"):
        if not 3 <= len(next(_rows(table), [])) <= _MOST_COLUMNS:
            continue
        rows = list(islice(_rows(table), MOST_VARIANTS + 2))
        heads = [page.visible.of(cell).rstrip(": ") for cell in rows[0]]
        kinds = list(map(_kind, heads))
        body = [cells for cells in rows[1:] if len(cells) == len(heads)]
        if len(body) > 1 and _lists_offers(kinds, body) and not page.once(Subject).is_aside(table):
            variants = [_variant(page, list(zip(kinds, heads, cells, strict=True))) for cells in body]
            if _are_of_the_product(page, variants):
                yield Source("page", with_telling_options(variants))


def _rows(table: Node) -> Iterator[list[Node]]:
    rows = (row for part in table.children for row in ([part] if part.tag == "tr" else part.children))
    return (row.children for row in rows if row.tag == "tr")


@remembered
def _kind(head: str) -> str:
    if not head or len(head) > _LONGEST_HEAD:
        return "skipped"
    return next((kind for kind, words in _COLUMNS if pattern(words).search(fold(head))), "spec")


def _lists_offers(kinds: list[str], body: list[list[Node]]) -> bool:
    """A size chart has no codes, a price list of delivery no buttons, and a series of models no prices or stock."""
    if "seller" in kinds or {"option", "name"}.isdisjoint(kinds):
        return False
    if not {"sku", "gtin"}.isdisjoint(kinds):
        return not {"price", "availability"}.isdisjoint(kinds) or {"sku", "gtin", "option"} <= set(kinds)
    return "price" in kinds and any(each.tag in ("button", "input") for cell in body[0] for each in cell.subtree())


def _are_of_the_product(page: Page, variants: list[Variant]) -> bool:
    """Accessories and spare parts have codes and prices too, but names of their own."""
    own = words_of(page.name)
    names = [each.name for each in variants if each.name]
    return all(len(words_of(name) & own) >= 0.75 * len(own) and words_of(name.split()[0]) <= own for name in names)


def _variant(page: Page, cells: list[tuple[str, str, Node]]) -> Variant:
    texts = [(kind, head, text) for kind, head, cell in cells if (text := page.visible.of(cell))]
    first = {kind: text for kind, _, text in reversed(texts)}
    options = [pair for kind, head, text in texts if kind == "option" for pair in _options(head, text)]
    variant = Variant(
        options=tuple(options),
        name=first.get("name", ""),
        sku=first.get("sku", ""),
        gtin=valid_gtin(first.get("gtin", "")) or "",
        mpn=first.get("mpn", ""),
        availability=read_availability(first.get("availability", "")),
        rows=tuple(Row(head, text) for kind, head, text in texts if kind == "spec"),
        selected=any("checked" in each.element.attrib for _, _, cell in cells for each in cell.subtree()),
    )
    priced = [(head, cell) for kind, head, cell in cells if kind == "price"]
    gross = [pair for pair in priced if pattern("<<gross>>").search(fold(pair[0]))] or priced
    return with_price(page, variant, gross[0][1]) if len(gross) == 1 else variant


def _options(head: str, text: str) -> list[tuple[str, str]]:
    options = parse_options(text)
    return list(options) if listed("variant").search(fold(head)) and options[0][0] else [(head, text)]


def with_price(page: Page, variant: Variant, cell: Node) -> Variant:
    """The one amount in the cell that is neither crossed out nor without VAT."""
    text = page.visible.of(cell)
    prices = [
        each
        for each in find_prices(text, page.language)
        if not is_struck(page.visible.holder(cell.start + each.start, cell.start + each.end))
        and not pattern(r"\W{0,3}<<net_after>>").match(fold(text), each.end)
    ]
    if len(prices) == 1:
        return replace(variant, price=prices[0].amount, currency=prices[0].currency)
    return variant if any(map(str.isalpha, text)) else replace(variant, price=amount_in(text)[0])
