import argparse
from typing import Any, ClassVar

from scrapy.commands import crawl
from scrapy.exceptions import UsageError

from shopcrawl.base.errors import InputError, ShopcrawlError
from shopcrawl.base.terminal import say
from shopcrawl.crawl.job import Job
from shopcrawl.crawl.report import print_summary
from shopcrawl.crawl.summary import BUSY
from shopcrawl.crawl.workers import calm_collector, cores
from shopcrawl.middlewares.ahead import PROCESSES_SETTING
from shopcrawl.spiders.feed import FeedSpider
from shopcrawl.spiders.site import SiteSpider

TRY_LATER = 75  # EX_TEMPFAIL
_MOST_PROCESSES = 4  # More would wait for the downloads and the database.


class Command(crawl.Command):
    """Scrapy's own command exits 0 after a crawl that fetched or stored nothing."""

    # Not in the settings module: a worker imports the main program, which in a user's script would crawl again.
    default_settings: ClassVar[dict[str, Any]] = {PROCESSES_SETTING: min(cores(), _MOST_PROCESSES)}

    def syntax(self) -> str:
        return "[options] <domain>"

    def short_desc(self) -> str:
        return "Crawl a site into the database"

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) != 1:
            raise UsageError("name one domain; 'scrapy list' shows them", print_help=False)
        assert self.crawler_process
        try:
            crawler = self._create_crawler(args[0])
            if issubclass(crawler.spidercls, SiteSpider):
                Job.of(crawler.spidercls.site, opts.spargs)
            elif any(name[:1] != "_" for name in opts.spargs) or opts.output or opts.overwrite_output:
                raise InputError("a feed is read whole and into the database, so it takes no -a, -o or -O")
        except ShopcrawlError as error:
            say(f"error: {error}", err=True)
            self.exitcode = 1
            return
        calm_collector()
        self.crawler_process.crawl(crawler, **opts.spargs)
        self.crawler_process.start()
        summary = crawler.spider.summary if isinstance(crawler.spider, SiteSpider | FeedSpider) else None
        if summary and summary.reason == BUSY:
            say(f"error: {summary.fatal}", err=True)
            self.exitcode = TRY_LATER
            return
        if summary:
            print_summary(summary)
        self.exitcode = int(self.crawler_process.bootstrap_failed or not summary or bool(summary.failure))
