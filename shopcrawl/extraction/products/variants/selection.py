"""Which variant a page shows. Only evidence counts: the address, a chosen control, a printed code or the heading."""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl, urlsplit

from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.products.identity.labelled import SKU_LABELS, code_in, labelled
from shopcrawl.extraction.products.price import find_price
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.variants.joining import Joined
from shopcrawl.extraction.products.variants.model import Variant
from shopcrawl.extraction.products.variants.pickers import chosen_ids, find_pickers

_Sign = Callable[[Variant], bool]
_SHORTEST_UNLABELLED = 5


def shown_variants(page: Page, records: list[Joined]) -> list[Joined]:
    """The variants that the signs point to, surest first. A sign that fits several says nothing."""
    if len(records) == 1:
        return records
    found: dict[int, Joined] = {}
    for sign in (_in_address, _chosen_by_number, _chosen_by_options, _printed, _in_heading):
        fits = sign(page)
        fitting = [each for each in records if fits(each.variant)]
        is_control = sign in (_chosen_by_number, _chosen_by_options)
        if len(fitting) == 1 and not (is_control and _prints_other_price(page, fitting[0], records)):
            found[id(fitting[0])] = fitting[0]
    return list(found.values())


def _prints_other_price(page: Page, chosen: Joined, records: list[Joined]) -> bool:
    """Whether the page plainly prints a sibling's price, and so contradicts its own control."""
    printed = [each.numbers for each in page.once(find_price)[:1] if each.relevance >= TRUSTED]
    owners = [each for each in records if "price" in each.findings and each.findings["price"][0].numbers in printed]
    return bool(owners) and "price" in chosen.findings and not any(each is chosen for each in owners)


def _in_address(page: Page) -> _Sign:
    here = urlsplit(page.url)
    pairs = _parameters(here.query)
    values = {value for name, value in pairs if len(value) > 3 or "var" in name}

    def fits(variant: Variant) -> bool:
        if not values.isdisjoint(each.casefold() for each in (variant.id, variant.sku, variant.gtin)):
            return True
        spellings = ({(a.casefold(), b.casefold()) for a, b in each} for each in (variant.slugs, variant.options))
        if any(each and each <= pairs for each in spellings):
            return True
        there = urlsplit((variant.url and joined_url(page.url, variant.url)) or "//")
        is_here = there.path.rstrip("/") == here.path.rstrip("/") and "#" not in variant.url
        return bool(there.netloc) and is_here and _parameters(there.query) <= pairs

    return fits


def _parameters(query: str) -> set[tuple[str, str]]:
    return {(name.casefold(), value.casefold()) for name, value in parse_qsl(query)}


def _chosen_by_number(page: Page) -> _Sign:
    ids = page.once(chosen_ids)
    return lambda variant: variant.selected or variant.id in ids


def _chosen_by_options(page: Page) -> _Sign:
    chosen = [(picker, each) for picker in page.once(find_pickers) for each in picker.choices if each.is_chosen]
    slugs = {(picker.name, each.value) for picker, each in chosen}
    texts = sorted({(picker.name, text.casefold()) for picker, each in chosen for text in (each.value, each.text)})
    words = [text for _, text in texts]

    def fits(variant: Variant) -> bool:
        if variant.slugs and slugs.issuperset(variant.slugs):
            return True
        values = [value.casefold() for _, value in variant.options]
        return bool(values) and all(values.count(value) <= words.count(value) for value in values)

    return fits


def _printed(page: Page) -> _Sign:
    visible, subject = page.visible, page.once(Subject)
    coded = {code_in(each.text) for each in page.once(labelled, SKU_LABELS)}
    words = words_of(visible.text)

    def is_printed(code: str) -> bool:
        if (len(code) < _SHORTEST_UNLABELLED and code not in coded) or not words_of(code) <= words:
            return False
        prints = re.finditer(rf"{re.escape(code)}(?![\w/-])", visible.text)
        whole = (each for each in prints if not re.match(r"[\w/-]", visible.text[each.start() - 1 : each.start()]))
        nodes = (visible.holder(*each.span()) for each in whole)
        return any(
            node.tag != "option" and not subject.is_hidden(node) and not is_foreign(page, node) for node in nodes
        )

    return lambda variant: is_printed(variant.sku) or is_printed(variant.gtin)


def _in_heading(page: Page) -> _Sign:
    named = words_of(page.name)

    def fits(variant: Variant) -> bool:
        words = words_of(" ".join(value for _, value in variant.options))
        # A lone "S" or "42" may as well be a part of the model's name.
        return words <= named and any((len(word) > 2 and not word.isdigit()) or len(words) > 1 for word in words)

    return fits
