"""How many more values are sure with a site's profile, which is learned from its own pages with no labels."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from scripts.quality.tables import Row, Table, extent
from scripts.training.pages import Labelled, labelled_pages, spelled
from scripts.training.tally import Tally
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.profile.fields import FINDERS
from shopcrawl.extraction.profile.learning import learn_profile
from shopcrawl.extraction.profile.observing import observe
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.profiled import profiled


def measure(root: Path) -> Iterator[Row]:
    labelled, sites = labelled_pages(root, ["swde"]), defaultdict(list)
    for each in labelled:
        sites[each.site].append(each)
    alone, revised = Tally(), Tally()
    for name, pages in sites.items():
        site = Site(name, SiteFile(start_urls=(pages[0].url,)), Catalog({}))
        parsed = [each.page() for each in pages]
        site.profile = learn_profile(page.once(observe) for page in parsed)
        for each, page in zip(pages, parsed, strict=True):
            before, after = page.once(find_offer).findings, profiled(page, site, None).offer
            for key, answers in _truth(each).items():
                _judge(alone, key, before.get(key, []), answers)
                _judge(revised, key, after.get(key, []), answers)
    cases = extent("SWDE", [each.case for each in labelled])
    yield Row(Table.DEVELOPMENT, "Price, barcode and brand, each page alone", cases, alone)
    yield Row(Table.DEVELOPMENT, "The same with the site's profile", cases, revised)


def _truth(page: Labelled) -> dict[str, frozenset[object]]:
    """That corpus has its own name for the brand, and does not label every page that has a value."""
    truth = {key: answers for key, answers in page.truth.items() if answers and key in FINDERS}
    if label := page.case["fields"].get("manufacturer"):
        truth["brand"] = frozenset(spelled("brand", each) for each in (label["value"], *label["also"]))
    return truth


def _judge(tally: Tally, key: str, found: list[Finding], answers: frozenset[object]) -> None:
    best = found[0] if found else None
    value = best and (best.numbers[0] if key == "price" else best.value or best.text)
    tally.add(best.relevance if best else 0, right=spelled(key, value) in answers)
