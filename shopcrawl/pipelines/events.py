from shopcrawl.extraction.sites.steps import add_events
from shopcrawl.items import PageItem
from shopcrawl.spiders.component import Component


class EventsPipeline(Component):
    """Finds a page's events, and keeps those that the crawl asks for."""

    def process_item(self, item: PageItem) -> PageItem:
        add_events(item)
        item.events = list(filter(self.spider.job.wanted.matches, item.events))
        return item
