"""The one item of a page."""

from dataclasses import dataclass, field

from shopcrawl.reading import Finding, Reading
from shopcrawl.reports import plain_values


@dataclass
class PageItem(Reading):
    values: dict[str, list[Finding]] = field(default_factory=dict, metadata={"serializer": plain_values})
