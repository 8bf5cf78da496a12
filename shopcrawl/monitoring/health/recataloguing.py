"""Tells the values that a site has lost from those that a change of the catalog has taken away or never brought."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa

from shopcrawl.base.errors import FileError
from shopcrawl.base.files.documents import from_yaml
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.shop.categories import Categories
from shopcrawl.store.watch.alerts import Trouble, open_alerts
from shopcrawl.store.watch.earlier import html_and_shop_category, texts_of_run
from shopcrawl.store.watch.figures import Figures
from shopcrawl.store.watch.runs import PastRun, past_runs

_MOST_READ = 25


@dataclass
class Recataloguing:
    """Compares with the last run that read every page. It reads nothing until a figure has dropped."""

    connection: sa.Connection
    site: Site
    run: PastRun

    def real_losses(self, figures: Figures, key: str, measure: str, categories: list[str | None]) -> int | None:
        """About how many pages would lack the value with the earlier catalog too. None if no change is to blame."""
        alerted = {
            each.parameter for each in open_alerts(self.connection, self.run.domain) if each.kind == Trouble.FILL
        }
        if key in alerted or not self._before:
            return None
        site, since = self._before
        losers = figures.losers(key, measure, categories, since)
        sample, named = losers[:: len(losers) // _MOST_READ + 1], Categories(site.catalog)
        lacking = sum(self._lacks(site, named, page_id, url, key, measure) for page_id, url in sample)
        return round(len(losers) * lacking / len(sample)) if sample else 0

    def _lacks(self, site: Site, categories: Categories, page_id: int, url: str, key: str, measure: str) -> bool:
        html, shop_category = html_and_shop_category(self.connection, page_id)
        reading = read_values(site, site.page(html, url), categories.named(shop_category))
        if key not in site.catalog.parameters(reading.category):
            return False
        best = next(iter(reading.values.get(key, ())), None)
        least = TRUSTED if measure == "sure" else ANSWERED
        return not best or best.relevance < least or (measure == "ruled" and not best.rule)

    @cached_property
    def _before(self) -> tuple[Site, datetime] | None:
        """The site with today's rules, but the catalog and categories of that run; None where those are today's."""
        ended = (each for each in past_runs(self.connection, self.run.domain, self.run.id - 1) if each.finished_at)
        last = None
        for last in ended:
            if last.reached_the_end or (not last.is_crawl and last.summary.get("reason") == "finished"):
                break
        if not last:
            return None
        (file_text, catalog_text), now = (texts_of_run(self.connection, each.id) for each in (last, self.run))
        site, context = self.site, {"domain": self.run.domain}
        try:
            old = from_yaml(Path(), file_text, lambda document: SiteFile.model_validate(document, context=context))
            if catalog_text == now[1] and (file_text == now[0] or old.categories == site.file.categories):
                return None
            catalog = from_yaml(Path(), catalog_text, Catalog)
        except FileError:  # Edited to a fault while that run was starting.
            return None
        placed = tuple(each for each in old.categories if each.category in catalog.categories)
        before = Site(site.domain, site.file.model_copy(update={"categories": placed}), catalog, files=site.files)
        before.profile = site.profile
        return before, last.finished_at or last.started_at
