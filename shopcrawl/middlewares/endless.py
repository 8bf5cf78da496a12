from scrapy import Request
from scrapy.exceptions import IgnoreRequest

from shopcrawl.spiders.component import Component


class EndlessMiddleware(Component):
    """Drops the waiting variations of a page once they have stopped bringing anything new."""

    def process_request(self, request: Request) -> None:
        if self.spider.frontier.is_spent(request.meta.get("family")):
            raise IgnoreRequest("filters, page numbers or dates that bring nothing new")
