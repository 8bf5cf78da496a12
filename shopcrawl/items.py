"""The one item of a page."""

from dataclasses import dataclass, field

from shopcrawl.crawl.fetch import Fetch
from shopcrawl.extraction.events import Event
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.reading import ItemReading, Reading
from shopcrawl.extraction.reports import plain_events, plain_items, plain_values


@dataclass
class PageItem(Reading):
    values: dict[str, list[Finding]] = field(default_factory=dict, metadata={"serializer": plain_values})
    events: list[Event] = field(default_factory=list, metadata={"serializer": plain_events})
    items: list[ItemReading] = field(default_factory=list, metadata={"serializer": plain_items})
    fetch: Fetch | None = None
    """The request that gave the page. The SQL pipeline takes it off."""
