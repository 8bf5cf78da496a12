from typing import Any, ClassVar, Self

from scrapy import Spider
from scrapy.settings import BaseSettings

from shopcrawl.crawl.browser.chromium import browser_settings
from shopcrawl.extraction.sites import Site

_WEB = ("http", "https")
_FILES_HANDLER = "shopcrawl.middlewares.files.FilesHandler"
_MIRROR_HANDLER = "shopcrawl.middlewares.mirror.MirrorHandler"
_RENDER_HANDLER = "shopcrawl.middlewares.render.RenderHandler"


class BaseSpider(Spider):
    """Downloads from one site, at that site's pace."""

    site: ClassVar[Site]

    @classmethod
    def of(cls, site: Site, **attributes: Any) -> type[Self]:
        return type(cls.__name__, (cls,), {"name": site.domain, "site": site, **attributes})

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        own: dict[str, Any] = {}
        if cls.site.file.render or cls.site.mirror:
            handler = _RENDER_HANDLER if cls.site.file.render else _MIRROR_HANDLER
            own["DOWNLOAD_HANDLERS"] = settings.getdict("DOWNLOAD_HANDLERS") | dict.fromkeys(_WEB, handler)
        if cls.site.file.render:
            # At the highest priority, so that no -s option undoes the flags that confine the browser.
            settings.setdict(browser_settings(settings), priority="cmdline")
        if cls.site.mirror:
            own |= {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_START_DELAY": 0, "HTTPPROXY_ENABLED": False}
        if cls.site.files:
            own["DOWNLOAD_HANDLERS"] = settings.getdict("DOWNLOAD_HANDLERS") | dict.fromkeys(_WEB, _FILES_HANDLER)
            own |= {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": False, "ROBOTSTXT_OBEY": False}
        pace = cls.site.file.pace
        if pace.delay is not None:
            own |= {"DOWNLOAD_DELAY": pace.delay, "AUTOTHROTTLE_START_DELAY": pace.delay}
        if pace.concurrency:
            own |= dict.fromkeys(
                ("CONCURRENT_REQUESTS_PER_DOMAIN", "AUTOTHROTTLE_TARGET_CONCURRENCY"), pace.concurrency
            )
        settings.setdict(own, priority="spider")
