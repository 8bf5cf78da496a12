"""A product of the shop, as files carry it in and out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    """As the shop spells it; it may hold the unit."""
    values: tuple[str, ...]
    """Texts, none of them blank."""
    options: dict[str, str] = field(default_factory=dict)
    """What only the platform cares for, such as WooCommerce's `visible`. It is stored and handed back."""
    parameter: str | None = None
    """Set on the way out, where the catalog knows it."""
    numbers: tuple[Decimal, ...] = ()
    """Set on the way out, in `unit`; and on the way in where a spreadsheet's cell is a number."""
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class ShopProduct:
    """None stands for a blank cell."""

    code: str
    name: str | None = None
    gtin: str | None = None
    brand: str | None = None
    mpn: str | None = None
    """The manufacturer's code."""
    category: str | None = None
    """As the shop spells it, which may be a whole path."""
    urls: tuple[str, ...] = ()
    """Pages of other sites that describe it."""
    attributes: tuple[Attribute, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    """The shop's own `price`, `availability`, `url` and what else a platform needs back. No crawl changes these."""
    place: str | None = None
    """Where in its file it stands, for messages: `row 12`."""


Warn = Callable[[str], None]

# Keys of `Attribute.options`.
SLOT = "slot"
"""Where a platform keeps it, unless among the plain parameters: a measure, `warranty`, AXIS or FILTER."""
SLOT_UNIT = "unit"
IMPORTED = "imported"
"""The values as imported, where one variant cannot change them: an axis, or what all variants share."""

MEASURES = ("weight", "length", "width", "height")
AXIS = "axis"
FILTER = "filter"
