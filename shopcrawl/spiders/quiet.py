from scrapy.settings import Settings


def quiet_settings() -> Settings:
    """Those of a crawl, for a command that only downloads and needs no log or site files."""
    settings = Settings()
    settings.setmodule("shopcrawl.settings", priority="project")
    own = {"LOG_LEVEL": "CRITICAL", "SPIDER_LOADER_CLASS": "scrapy.spiderloader.DummySpiderLoader"}
    settings.setdict(own, "project")
    return settings
