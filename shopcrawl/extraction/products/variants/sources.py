"""All that a page says of its variants, source by source."""

from dataclasses import replace
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Options
from shopcrawl.extraction.products.variants.axes import listed, pattern
from shopcrawl.extraction.products.variants.choices import in_pickers
from shopcrawl.extraction.products.variants.embedded import Embedded
from shopcrawl.extraction.products.variants.magento import in_magento
from shopcrawl.extraction.products.variants.model import MOST_OPTIONS, MOST_VARIANTS, UNREAD, Source, Variant
from shopcrawl.extraction.products.variants.naming import with_named_options, with_whole_values
from shopcrawl.extraction.products.variants.order_list import in_order_list
from shopcrawl.extraction.products.variants.schema import in_markup
from shopcrawl.extraction.products.variants.shopify import in_shopify
from shopcrawl.extraction.products.variants.shoptet import in_shoptet
from shopcrawl.extraction.products.variants.state import in_state
from shopcrawl.extraction.products.variants.tables import in_tables
from shopcrawl.extraction.products.variants.woocommerce import in_woocommerce

_READERS = (
    in_shopify,
    in_woocommerce,
    in_shoptet,
    in_magento,
    in_order_list,
    in_tables,
    in_markup,
    in_state,
    in_pickers,
)
_MOST_SOURCES = 12  # Of one kind.
_TIER = (
    r"(?:<<at_least>> ?[0-9]+|[0-9]+ ?(?:\+|<<or_more>>)) ?<<pieces>>\.?"
    r"|[0-9]+ ?[-–] ?[0-9]+ ?<<pieces>>\.?|[0-9]+ <<pieces>>\.? <<or_more>>"
)


def find_sources(page: Page) -> list[Source]:
    """The one that best says which variants there are comes first. Get them with `page.once(find_sources)`."""
    found = (each for each in page.once(_all_sources) if not _is_unread(each))
    sources = [_distinct(with_whole_values(with_named_options(each, page.name))) for each in found]
    sources = [each for each in sources if each.variants and (each.is_complete or not _are_tiers(each.variants))]
    unique = [each for number, each in enumerate(sources) if each not in sources[:number]]
    return sorted(unique, key=_fullness, reverse=True)


def has_unread_variants(page: Page) -> bool:
    """Whether the page has variants, or may have, that are past a limit or that only a script would fetch."""
    if any(each.is_complete for each in page.once(find_sources)):
        return False
    return page.once(Embedded).may_hide_variants or any(map(_is_unread, page.once(_all_sources)))


def _all_sources(page: Page) -> list[Source]:
    return [source for reader in _READERS for source in islice(reader(page), _MOST_SOURCES)]


def _is_unread(source: Source) -> bool:
    if source is UNREAD or len(source.variants) > MOST_VARIANTS:
        return True
    return len(source.variants) > 1 and any(len(each.options) > MOST_OPTIONS for each in source.variants)


def _distinct(source: Source) -> Source:
    """Without repeated records, those that nothing names, and a platform's stand-in for no option."""
    variants: dict[tuple[Options, str], Variant] = {}
    for each in source.variants:
        options = tuple(pair for pair in each.options if pair[1] and not listed("no_option").fullmatch(fold(pair[1])))
        if options or each.code or len(source.variants) == 1:
            variants.setdefault((options, each.code), replace(each, options=options))
    is_remnant = len(variants) == 1 < len(source.variants)
    return replace(source, variants=[] if is_remnant else list(variants.values()))


def _are_tiers(variants: list[Variant]) -> bool:
    """Whether they are one product's prices for larger orders, such as "od 10 ks"."""
    return any(pattern(_TIER).fullmatch(fold(value)) for each in variants for _, value in each.options)


def _fullness(source: Source) -> tuple[bool, int, int]:
    return source.is_complete, len({each.options for each in source.variants}), len(source.variants)
