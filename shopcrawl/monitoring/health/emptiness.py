"""The alert for a site that has never yielded anything. It has no earlier figures to be compared with."""

from collections.abc import Iterator

from shopcrawl.base.messages import Message, message, plural
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites import Site
from shopcrawl.store.watch.alerts import Alert, Trouble
from shopcrawl.store.watch.figures import Figures
from shopcrawl.store.watch.runs import PastRun

_FEW_PAGES = 3


def empty_alerts(site: Site, figures: Figures, run: PastRun) -> Iterator[Alert]:
    kinds = figures.pages()
    text = plural(
        "alert.empty",
        "no product or event was found on {n} page; {advice}",
        "no product or event was found on {n} pages; {advice}",
        n=sum(kinds.values()),
        advice=_advice(site, kinds, run),
    )
    yield Alert(site.domain, Trouble.EMPTY, text)


def _advice(site: Site, kinds: dict[str, int], run: PastRun) -> Message:
    """The likeliest way forward, by what the crawl met."""
    if not run.reached_the_end:
        return message("advice.limit", "a limit ended the crawl, so raise it, or start at a list of products")
    if site.file.products or site.file.follow or site.file.skip:
        return message(
            "advice.patterns", "check that 'products', 'follow' and 'skip' in the site file fit the products' addresses"
        )
    if run.errors:
        return message("advice.errors", "some pages could not be read: {cause}", cause=run.errors[0].cause)
    if sum(kinds.values()) <= _FEW_PAGES or kinds.get(Kind.LISTING):
        return message(
            "advice.unreached",
            "add the address of a list of products to the start addresses, check that robots.txt allows them, "
            "or set 'render: true' in the site file if scripts build the pages",
        )
    return message(
        "advice.unrecognised",
        "if some of them are products, teach a rule on one, or give their addresses as 'products' in the site file",
    )
