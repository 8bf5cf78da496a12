from shopcrawl.extraction.sites.steps import convert_values
from shopcrawl.items import PageItem
from shopcrawl.spiders.component import Component


class UnitsPipeline(Component):
    """Puts every value in its parameter's type and unit."""

    def process_item(self, item: PageItem) -> PageItem:
        convert_values(self.site, item)
        return item
