"""What one would write with Scrapy alone: it follows links and takes one value, and stores nothing."""

from scrapy import Request, Spider
from scrapy.linkextractors import LinkExtractor


class PlainSpider(Spider):
    name = "plain"
    allowed_domains = ("127.0.0.1",)
    links = LinkExtractor(allow=r"^http://127\.0\.0\.1:")

    async def start(self):
        yield Request(self.url)

    def parse(self, response):
        yield {"weight": response.xpath("//th[.='Hmotnost']/following-sibling::td/text()").get()}
        yield from response.follow_all(self.links.extract_links(response))
