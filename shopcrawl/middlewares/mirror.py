"""Serves a site from a folder over loopback, under the site's own addresses."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response

from shopcrawl.spiders.base import BaseSpider


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class MirrorHandler(HTTP11DownloadHandler):
    """A download handler, so that every middleware sees only the site's addresses."""

    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        assert issubclass(crawler.spidercls, BaseSpider)
        files = partial(_QuietFiles, directory=str(crawler.spidercls.site.mirror))
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), files)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    async def download_request(self, request: Request) -> Response:
        local = urlsplit(request.url)._replace(scheme="http", netloc=f"127.0.0.1:{self._server.server_port}")
        sent = request.replace(url=local.geturl())
        response = await super().download_request(sent)
        request.meta.update(sent.meta)
        return response.replace(url=request.url)

    async def close(self) -> None:
        await super().close()
        self._server.shutdown()
        self._server.server_close()
