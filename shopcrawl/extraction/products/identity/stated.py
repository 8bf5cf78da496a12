"""What the readers of variants found in the page's data, as witnesses of a product that has no variants."""

from collections.abc import Iterator

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.identity.witnesses import Witness, key_of
from shopcrawl.extraction.products.variants.sources import find_sources


def in_data(page: Page, field: str) -> Iterator[Witness]:
    """For a field of `Variant`. Nothing where there are several variants: which is shown is not guessed."""
    sources = page.once(find_sources)
    if sources and len(sources[0].variants) == 1:
        for source in sources:
            if source.method == "data" and len(source.variants) == 1 and (text := getattr(source.variants[0], field)):
                yield Witness(text, "data", "platform" if source.is_complete else "state")


def codes_of_variants(page: Page, field: str) -> frozenset[str]:
    """The keys of the codes that tell a page's variants apart."""
    return page.once(_codes_of_variants, field)


def _codes_of_variants(page: Page, field: str) -> frozenset[str]:
    listed = ({key_of(getattr(each, field)) for each in source.variants} for source in page.once(find_sources))
    offered = ({key_of(getattr(each, field)) for each in offers} for offers in page.once(Declared).sources)
    return frozenset(code for codes in (*listed, *offered) if len(codes) > 1 for code in codes)
