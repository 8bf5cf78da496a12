from typing import Any

from itemadapter import ItemAdapter

from shopcrawl.extraction.sites.steps import convert_values
from shopcrawl.spiders.component import Component


class UnitsPipeline(Component):
    """Puts every value in its parameter's type and unit."""

    def process_item(self, item: Any) -> Any:
        fields = ItemAdapter(item)
        fields["values"] = convert_values(self.site, fields["page"], fields["category"], fields["values"])
        return item
