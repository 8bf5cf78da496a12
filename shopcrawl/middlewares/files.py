"""Answers the requests of a source that is a PDF or a folder of them."""

import asyncio

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.http import Response

from shopcrawl.spiders.base import BaseSpider


class FilesHandler(BaseDownloadHandler):
    """It never answers 304: a file's date says nothing once it has been copied, and reading it is cheap."""

    lazy = True

    async def download_request(self, request: Request) -> Response:
        spider = self.crawler.spider
        assert isinstance(spider, BaseSpider) and spider.site.files
        return Response(request.url, body=await asyncio.to_thread(spider.site.files.read, request.url))
