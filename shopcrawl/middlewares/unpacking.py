from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.exceptions import NotConfigured
from scrapy.http import Response

from shopcrawl.crawl.packing import ACCEPTED, BrokenBodyError, unpacked


class UnpackingMiddleware:
    """Unpacks compressed answers. One that is cut short is a failed download; Scrapy's own would make a page of it."""

    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("COMPRESSION_ENABLED"):
            raise NotConfigured
        self._crawler, self._most_bytes = crawler, crawler.settings.getint("DOWNLOAD_MAXSIZE")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        request.headers.setdefault("Accept-Encoding", ACCEPTED)

    def process_response(self, request: Request, response: Response) -> Request | Response:
        try:
            return unpacked(response, request.meta.get("download_maxsize", self._most_bytes))
        except BrokenBodyError as error:
            # Scrapy shows the retrying middleware only the errors that came before a response.
            retries = self._crawler.get_downloader_middleware(RetryMiddleware)
            if retries and (again := retries.process_exception(request, error)):
                return again
            raise
