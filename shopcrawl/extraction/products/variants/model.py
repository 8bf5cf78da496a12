"""Variants as one source in a page gives them, not yet checked against the page or the other sources."""

from dataclasses import dataclass
from decimal import Decimal

from shopcrawl.base.messages import Message
from shopcrawl.extraction.products.item import Options
from shopcrawl.extraction.products.specs import Row

MOST_VARIANTS = 2_048
"""As many as Shopify allows. A source with more is not read: a part would pass for the whole."""
MOST_OPTIONS = 8
UNCONFIRMED = 0.8
"""The relevance of what only a page's data says, where such data is often wrong."""


@dataclass(frozen=True)
class Variant:
    options: Options = ()
    """A label is empty where the source has none."""
    id: str = ""
    """The platform's number for it, as in addresses and forms."""
    name: str = ""
    sku: str = ""
    gtin: str = ""
    mpn: str = ""
    price: Decimal | None = None
    price_doubt: Message | None = None
    currency: str | None = None
    availability: str | None = None
    is_only_orderable: bool = False
    """Whether InStock only means that the shop takes an order."""
    image: str = ""
    url: str = ""
    rows: tuple[Row, ...] = ()
    slugs: Options = ()
    """Its options as an address or a form spells them: (("attribute_pa_barva", "cerna"),)."""
    selected: bool = False
    """Whether the source itself says that it is the chosen one."""

    @property
    def code(self) -> str:
        return self.sku or self.gtin or self.id


@dataclass(frozen=True)
class Source:
    method: str
    """"markup" for schema.org, "data" for a script's data, "page" for what a reader sees."""
    variants: list[Variant]
    may_be_cents: bool = False
    """Whether only the page can tell if the prices are in hundredths."""
    name: str = ""
    brand: str = ""
    is_complete: bool = False
    """Whether it is a platform's own list, which has all the variants and nothing else."""


UNREAD = Source("data", [])
"""What a reader gives for variants that it knows of and cannot read. Compare it with `is`."""
