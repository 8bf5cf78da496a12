from shopcrawl.extraction.sites.steps import add_values
from shopcrawl.items import PageItem
from shopcrawl.spiders.component import Component


class RulesPipeline(Component):
    """Finds a product page's values."""

    def process_item(self, item: PageItem) -> PageItem:
        add_values(self.site, item)
        return item
