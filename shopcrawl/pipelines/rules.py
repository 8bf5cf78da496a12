from typing import Any

from itemadapter import ItemAdapter

from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites.values import find_values
from shopcrawl.spiders.component import Component


class RulesPipeline(Component):
    """Finds a product page's values: by the site's rules, and with no rule where there is none."""

    def process_item(self, item: Any) -> Any:
        fields = ItemAdapter(item)
        if fields["kind"] is Kind.PRODUCT:
            fields["values"] = find_values(self.site, fields["page"], fields["category"])
        return item
