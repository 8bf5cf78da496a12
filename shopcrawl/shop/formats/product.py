"""A product of the shop, as files carry it in and out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from shopcrawl.base.messages import Message


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    """As the shop spells it; it may hold the unit."""
    values: tuple[str, ...]
    """Texts, none of them blank."""
    options: dict[str, str] = field(default_factory=dict)
    """What only the platform cares for, such as WooCommerce's `visible`. It is stored and handed back."""
    parameter: str | None = None
    """The catalog's key. Only exports set it."""
    numbers: tuple[Decimal, ...] = ()
    """Exports set these, in `unit`. Imports set them where a spreadsheet's cell is a number."""
    unit: str | None = None
    from_platform: bool = False
    """It is a parameter in a platform's own export, so the shop's customers see it already."""
    shown: tuple[Decimal, ...] = ()
    """`numbers` as `values` rounds them, still in `unit`. Only exports set it."""
    filter: bool | None = None
    """Whether its parameter is a filter; None for a column that the catalog does not know. Only exports set it."""
    column: str | None = None
    """The shop's own name for it, where `name` is the one that the catalog gives it for a platform."""

    @property
    def is_filter(self) -> bool:
        return self.filter if self.filter is not None else len(self.values) > 1 or self.options.get(SLOT) == FILTER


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
    place: Message | None = None
    """Where in its file it stands, for messages: `row 12`."""


Warn = Callable[[Message], None]

DELIVERY_DATE = "heureka.delivery_date"
"""The key in `fields` for the days until dispatch, or its date."""
PARENT = "parent"
"""The key in `fields` for the code of a variant's product, as the shop's own sheet gives it."""

# Keys of `Attribute.options`.
SLOT = "slot"
"""Where a platform keeps it, unless among the plain parameters: a measure, `warranty`, AXIS or FILTER."""
SLOT_UNIT = "unit"
SECTION = "section"
"""The heading that it stands under in a supplier's feed."""
IMPORTED = "imported"
"""A variant's values as imported. Exports fall back on them where the platform lets no single variant differ."""

MEASURES = ("weight", "length", "width", "height")
AXIS = "axis"
"""An attribute by which a product's variants differ, such as the size."""
FILTER = "filter"
"""A parameter by which Shoptet lets customers filter."""
GLOBAL = "global"
"""The option that is `1` for an attribute by which WooCommerce lets customers filter."""


def as_stored(attribute: Attribute) -> dict[str, Any]:
    """An imported attribute as the database keeps it."""
    extras = {
        "options": attribute.options,
        "numbers": [f"{number:f}" for number in attribute.numbers],
        "from_platform": attribute.from_platform,
    }
    filled = {key: each for key, each in extras.items() if each}
    return {"name": attribute.name, "values": list(attribute.values), **filled}


def as_attribute(stored: dict[str, Any]) -> Attribute:
    options, from_platform = stored.get("options", {}), "from_platform" in stored
    return Attribute(stored["name"], tuple(stored["values"]), options, from_platform=from_platform)


def options_field(parameter: str) -> str:
    """The key in `fields` for the options, URL-encoded, that a platform has given to a crawled value."""
    return f"options.{parameter}"
