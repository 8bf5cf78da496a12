"""Imported only by the process that scheduled crawls are forked from. What it loads, they all share.

Nothing here may start a thread, open a connection or install Twisted's reactor: a fork could not use them.
"""

import gc
import os
from contextlib import suppress
from importlib import import_module

from scrapy.settings import Settings
from scrapy.utils.misc import load_object, walk_modules_iter

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.cli.samples import SAMPLES
from shopcrawl.crawl.basis import code_digest
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.matching.matcher import matching_digest
from shopcrawl.workspace import Workspace

_COMPONENTS = ("DOWNLOADER_MIDDLEWARES", "DOWNLOAD_HANDLERS", "EXTENSIONS", "ITEM_PIPELINES", "SPIDER_MIDDLEWARES")
_MODULES = (
    "concurrent.futures.thread",
    "itemadapter",
    "rich.console",
    "rich.table",
    "scrapy.cmdline",
    "scrapy.core.engine",
    "scrapy.core.scheduler",
    "scrapy.pqueues",
    "scrapy.squeues",
    "shopcrawl.commands.crawl",
    "shopcrawl.spiders.loader",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "twisted.internet.asyncioreactor",
)
_PAGES_A_SITE = 2


def _import_components() -> None:
    settings = Settings()
    settings.setmodule("shopcrawl.settings")
    for name in _COMPONENTS:
        for key, value in settings.getwithbase(name).items():
            if value is not None:
                load_object(value if isinstance(value, str) else key)
    for name in _MODULES:
        import_module(name)
    list(walk_modules_iter("scrapy.commands"))


def _read_samples(catalog: Catalog) -> None:
    """Words, patterns and models are loaded when a page first needs them."""
    for folder in sorted(SAMPLES.glob("data/sites/*.example")):
        url = f"https://{folder.name}/"
        site = Site(folder.name, SiteFile(start_urls=(url,)), catalog)
        for path in sorted(folder.rglob("*.html"))[-_PAGES_A_SITE:]:
            read_page(site, site.page(path.read_text("utf-8", "replace"), url + path.name))


# Out of the scheduler's process group, since it has to outlive a signal and report how the crawls end.
os.setsid()
_import_components()
# Of the code that is loaded, which an upgrade under a running scheduler does not change.
code_digest()
matching_digest()
# A faulty catalog is for the crawls to report.
with suppress(ShopcrawlError, OSError):
    _read_samples(Workspace.find().catalog)
# Otherwise each fork's collector would write to all of this, and so copy it.
gc.collect()
gc.freeze()
