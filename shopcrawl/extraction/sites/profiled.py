"""A product page as its site's profile lets it be read. The finders themselves never see the profile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Values
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.products.within import row_values
from shopcrawl.extraction.profile.advice import Advice, advise
from shopcrawl.extraction.profile.blocks import furniture_rows
from shopcrawl.extraction.profile.numbers import with_habits
from shopcrawl.extraction.profile.observing import observe
from shopcrawl.extraction.profile.profile import Profile
from shopcrawl.extraction.profile.revising import revised
from shopcrawl.extraction.profile.signs import Evidence
from shopcrawl.extraction.sites.site import Site


@dataclass(frozen=True)
class Profiled:
    profile: str
    """Its digest. A crawl may learn a new one while a page is between two steps."""
    advice: Advice
    offer: Values
    furniture: set[Row]

    def row_values(self, page: Page, parameters: Mapping[str, Parameter], rows: Sequence[Row] | None = None) -> Values:
        own = [row for row in (page.once(find_rows) if rows is None else rows) if row not in self.furniture]
        read = partial(row_values, page, parameters)
        return with_habits(read, own, self.advice.marks) if self.advice.marks else read(own)


def profiled(page: Page, site: Site, category: str | None) -> Profiled:
    """Get it with `page.once(profiled, site, category)`."""
    profile, offer = site.profile if site.file.profile else Profile(), page.once(find_offer).findings
    advice = advise(profile, page.once(observe)) if profile.layouts and not page.is_pdf else Advice()
    offer = offer | {key: revised(page, key, offer.get(key, []), each) for key, each in advice.fields.items()}
    furniture = furniture_rows(page, advice.blocks, site.catalog.parameters(category)) if advice.blocks else set()
    return Profiled(profile.digest, advice, {key: found for key, found in offer.items() if found}, furniture)


def evidence_of(page: Page, site: Site, category: str | None) -> Evidence | None:
    """None for a PDF, which has no template."""
    if page.is_pdf:
        return None
    read, alone = page.once(profiled, site, category), page.once(find_offer).findings
    withdrawn: set[tuple[str | None, str]] = {(row.label, row.one_line) for row in read.furniture}
    for key in read.advice.fields.keys() & alone.keys():
        if not any(each.relevance >= ANSWERED for each in read.offer.get(key, ())):
            withdrawn.add((alone[key][0].label, alone[key][0].text))
    return Evidence(page.once(observe), read.profile, read.advice.digest, frozenset(withdrawn))
