"""One request for a page, with its retries and redirects. It travels in `meta["fetch"]`."""

from dataclasses import dataclass, field

from shopcrawl.crawl.losses import Loss
from shopcrawl.store.crawls.journal import Link
from shopcrawl.store.crawls.known import KnownPage


@dataclass
class Fetch:
    link: Link
    number: int
    """Requests are numbered in the order in which they are made."""
    first_look: Loss | None = None
    """What the address gave earlier in this crawl, if this is a second look at it."""
    is_control: bool = False
    """It only tests whether the site still gives a known page. Nothing of it is stored."""
    stored: dict[str, KnownPage] = field(default_factory=dict)
    """The stored pages of the address and of those that it has redirected to, unless they have gone."""
    vouched: bool = False
    """The sitemap calls the page unchanged, so the site was not asked."""

    @property
    def is_repeat(self) -> bool:
        return self.is_control or self.first_look is not None
