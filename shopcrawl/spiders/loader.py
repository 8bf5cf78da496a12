from typing import Self

from scrapy import Request
from scrapy.settings import BaseSettings

from shopcrawl.spiders.feed import FeedSpider
from shopcrawl.spiders.site import SiteSpider
from shopcrawl.workspace import DATABASE_SETTING, Workspace


class SiteLoader:
    """One spider for each rules/<domain>.yaml. Files are read on demand, so a bad one stops no other."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        return cls(Workspace(Workspace.find().root, settings[DATABASE_SETTING]))

    def load(self, spider_name: str) -> type[SiteSpider] | type[FeedSpider]:
        site = self._workspace.site(spider_name)
        if site.file.feed:
            return FeedSpider.of_source(site, self._workspace)
        return SiteSpider.of(site, workspace=self._workspace)

    def find_by_request(self, request: Request) -> list[str]:
        """None: `scrapy shell` and `scrapy fetch` do better with Scrapy's plain spider."""
        return []

    def list(self) -> list[str]:
        return self._workspace.domains()
