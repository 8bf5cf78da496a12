"""One of the several products that a document may tell of."""

from dataclasses import dataclass, field

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.products.specs import Row

Values = dict[str, list[Finding]]
Options = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Item:
    """A variant or a model of a series, with what is said of it alone. `sharing` adds what the page says of all."""

    key: str
    """Tells it from its siblings, whatever their order."""
    findings: Values = field(default_factory=dict)
    """By built-in parameter, and "mpn"."""
    rows: tuple[Row, ...] = ()
    """Its own specifications. A variant's options are among them."""
    parent: str | None = None
    options: Options = ()
    shown: bool = False
    is_described: bool = False
    """Whether the page's text is about it. The address may choose one variant while the text gives another's code."""
    is_model: bool = False
    """A model's rows are complete, so it takes none of the page's."""
