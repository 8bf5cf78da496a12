from typing import Any

from itemadapter import ItemAdapter

from shopcrawl.extraction.sites.events import events_of
from shopcrawl.spiders.component import Component


class EventsPipeline(Component):
    """Finds a page's events, and keeps those that the crawl asks for."""

    def process_item(self, item: Any) -> Any:
        fields = ItemAdapter(item)
        events = fields["page"].once(events_of, fields["kind"], item.changed_at)
        fields["events"] = list(filter(self.spider.job.wanted.matches, events))
        return item
