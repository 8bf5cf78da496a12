import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import is_under
from shopcrawl.extraction.page.links import breadcrumbs
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.profile.profile import Profile
from shopcrawl.extraction.rules import Rule, RuleSpec
from shopcrawl.extraction.rules.absences import Absence
from shopcrawl.extraction.sites.datasheets import names_pdf
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.local import LocalFiles
from shopcrawl.extraction.sites.trail import Trails, category_steps

RuleSet = dict[str, list[tuple[RuleSpec, Rule]]]


class Site:
    """A checked site file with its catalog. `subsites` are subdomains that have a file of their own."""

    def __init__(
        self,
        domain: str,
        file: SiteFile,
        catalog: Catalog,
        mirror: Path | None = None,
        subsites: Sequence[str] = (),
        files: LocalFiles | None = None,
    ) -> None:
        self.domain, self.file, self.catalog, self.mirror, self.subsites = domain, file, catalog, mirror, subsites
        self.files = files
        # Another port of the same host is another server.
        self._ports = {urlsplit(url).port for url in (*file.start_urls, *file.sitemaps)}
        self._rule_sets: dict[str | None, RuleSet] = {}
        self.matched: Callable[[Page], str | None] = lambda page: None
        """Looks up the category of the shop's product on a page."""
        self.linked: dict[str, str | None] = {}
        """By address, the category that a datasheet takes from the page that links to it."""
        self.profile = Profile()
        """What the site's other pages have shown. Whoever has the database sets it."""

    def __reduce__(self) -> tuple[object, ...]:
        given = self.domain, self.file, self.catalog, self.mirror, self.subsites, self.files
        return Site, given, {"profile": self.profile}

    def with_rules(self, rules: dict[str, tuple[RuleSpec, ...]]) -> "Site":
        """The same site with other rules for some parameters."""
        return self._with(self.file.model_copy(update={"rules": self.file.rules | rules}))

    def with_absences(self, absent: dict[str, tuple[Absence, ...]]) -> "Site":
        """The same site with other negative examples for some parameters."""
        return self._with(self.file.model_copy(update={"absent": self.file.absent | absent}))

    def _with(self, file: SiteFile) -> "Site":
        site = Site(self.domain, file, self.catalog, self.mirror, self.subsites, self.files)
        site.matched, site.linked, site.profile = self.matched, self.linked, self.profile
        return site

    def holds(self, url: str) -> bool:
        try:
            parts = urlsplit(url)
            host, port = parts.hostname or "", parts.port
        except ValueError:
            return False
        own = is_under(host, self.domain) and not any(is_under(host, subsite) for subsite in self.subsites)
        return own and parts.scheme in ("http", "https") and (None if port in (80, 443) else port) in self._ports

    def follows(self, url: str) -> bool:
        wanted = not self.file.follow or _matches((*self.file.follow, *self.file.products), url)
        return wanted and self.holds(url) and not self.skips(url)

    def skips(self, url: str) -> bool:
        return _matches(self.file.skip, url)

    def is_product(self, url: str) -> bool | None:
        """None where the site file is silent."""
        if self.skips(url):
            return False
        return _matches(self.file.products, url) if self.file.products else None

    def page(self, html: bytes | str, url: str) -> Page:
        return Page(html, url, language=self.file.language)

    def category_of(self, page: Page, matched: str | None = None) -> str | None:
        """The deepest category that the page's address or breadcrumbs point to; the first among equals.

        `matched` is the category of the shop's product on the page, which the site file can only narrow.
        Where neither gives one, the breadcrumbs may name a category of the catalog.
        """
        matched = matched or self.matched(page) or self.linked.get(page.url)
        by_trail = any(match.breadcrumb for match in self.file.categories)
        trail = set(map(fold, page.once(breadcrumbs))) if by_trail else set()
        found = [
            match.category
            for match in self.file.categories
            if (not match.url or _matches([match.url], page.url))
            and (not match.breadcrumb or fold(squeeze(match.breadcrumb)) in trail)
            and matched in self.catalog.categories[match.category].lineage
        ]
        if not found and not matched and len(self.catalog.categories) > 1:
            return self._trails.category_of(category_steps(page))
        return max(found, key=lambda key: len(self.catalog.categories[key].lineage), default=matched)

    @cached_property
    def _trails(self) -> Trails:
        return Trails(self.catalog)

    def rules_for(self, category: str | None) -> RuleSet:
        """For each parameter, the rules of the category itself, else of its nearest ancestor that has any."""
        if category not in self._rule_sets:
            lineage, parameters = self.catalog.categories[category].lineage, self.catalog.parameters(category)
            self._rule_sets[category] = {
                key: [(spec, Rule(spec, parameters[key], self.file.absent.get(key, ()))) for spec in inherited]
                for key, specs in self.file.rules.items()
                if key in parameters and (inherited := _nearest(specs, lineage))
            }
        return self._rule_sets[category]

    def is_meant_for(self, spec: RuleSpec, page: Page) -> bool:
        """Whether a rule was made for this kind of document. A site's PDFs look nothing like its HTML pages."""
        if self.files or page.url in spec.taught_on:
            return True
        return page.is_pdf in ({names_pdf(url) for url in spec.taught_on} or {False})


def _nearest(specs: Sequence[RuleSpec], lineage: Sequence[str | None]) -> list[RuleSpec]:
    by_category = ([spec for spec in specs if spec.category == category] for category in lineage)
    return next(filter(None, by_category), [])


def _matches(patterns: Sequence[str], url: str) -> bool:
    """People write /fotoaparáty/, and the address holds its percent-encoding."""
    return any(re.search(pattern, form) for pattern in patterns for form in {url, unquote(url)})
