"""Scrapy settings. Any of them can be overridden with -s."""

import os
from importlib.metadata import version

# Scrapy's cookie middleware would otherwise download the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""

BOT_NAME = "shopcrawl"
SPIDER_LOADER_CLASS = "shopcrawl.spiders.loader.SiteLoader"
COMMANDS_MODULE = "shopcrawl.commands"
SHOPCRAWL_DATABASE_URL = os.environ.get("SHOPCRAWL_DATABASE_URL")
SHOPCRAWL_DATABASE_PATIENCE = os.environ.get("SHOPCRAWL_DATABASE_PATIENCE", 120)  # Seconds.
SHOPCRAWL_LEASE_SECONDS = os.environ.get("SHOPCRAWL_LEASE_SECONDS", 120)
SHOPCRAWL_ROBOTS_SECONDS = os.environ.get("SHOPCRAWL_ROBOTS_SECONDS", 3600)  # Then robots.txt is read again.
SHOPCRAWL_WEBHOOK_URL = os.environ.get("SHOPCRAWL_WEBHOOK_URL")

# What a downloaded page passes through.
SPIDER_MIDDLEWARES = {"shopcrawl.middlewares.classifier.ClassifierMiddleware": 950}
ITEM_PIPELINES = {
    "shopcrawl.pipelines.rules.RulesPipeline": 100,
    "shopcrawl.pipelines.units.UnitsPipeline": 200,
    "shopcrawl.pipelines.events.EventsPipeline": 300,
    "shopcrawl.pipelines.sql.SqlPipeline": 900,
}
EXTENSIONS = {
    "shopcrawl.extensions.feeder.Feeder": 0,
    "shopcrawl.extensions.retry_after.RetryAfter": 0,
    "shopcrawl.extensions.progress.Progress": 0,
}

# Politeness.
USER_AGENT = f"shopcrawl/{version('shopcrawl')} (product parameter crawler)"
ROBOTSTXT_OBEY = True
AUTOTHROTTLE_ENABLED = True
AUTOTHROTTLE_START_DELAY = 1.0
DOWNLOAD_DELAY = 1.0
CONCURRENT_REQUESTS_PER_DOMAIN = 2
# Scrapy asks for English, which makes some shops translate the labels that the rules were taught.
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}

# Safety.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_MAXSIZE = 10 * 1024 * 1024
DOWNLOAD_TIMEOUT = 60
DOWNLOAD_HANDLERS = dict.fromkeys(("data", "file", "ftp", "s3"))
DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "shopcrawl.middlewares.offsite.OffsiteMiddleware": 50,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "shopcrawl.middlewares.robots.RobotsMiddleware": 100,
    "shopcrawl.middlewares.incremental.IncrementalMiddleware": 110,
    "shopcrawl.middlewares.ahead.ReadAheadMiddleware": 120,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": None,
    "shopcrawl.middlewares.unpacking.UnpackingMiddleware": 590,
}

# Speed.
CONCURRENT_ITEMS = 1  # A page gives one item, and Scrapy starts this many tasks for each page.
SCRAPER_SLOT_MAX_ACTIVE_SIZE = 100 * 1024 * 1024  # Downloads pause above it, so it has room for PDFs being read.
WARN_ON_GENERATOR_RETURN_VALUE = False  # It reads the spider's source code.

# Output.
LOG_LEVEL = "WARNING"
RETRY_GIVE_UP_LOG_LEVEL = "INFO"  # The closing summary lists these.
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORT_FIELDS = ["url", "domain", "kind", "category", "values", "events", "items"]
