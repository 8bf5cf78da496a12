"""How many values are sure with and without a site's profile, and how many of those are right.

    python -m scripts.measure_profile CORPORA_FOLDER [--misses]

Each site with three product pages or more is learned from its own pages, as a crawl does, and with no labels.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from scripts.training.pages import Labelled, labelled_pages, spelled
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import TRUSTED, Finding
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.profile.fields import FINDERS
from shopcrawl.extraction.profile.learning import learn_profile
from shopcrawl.extraction.profile.observing import observe
from shopcrawl.extraction.profile.vouching import FEWEST
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.profiled import profiled

_SWDE_FIELDS = {"model": "name", "title": "name", "manufacturer": "brand"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds swde/, shops/, offers/ and specs/")
    parser.add_argument("--only", nargs="+", default=["swde", "shops", "offers", "specs"], metavar="CORPUS")
    parser.add_argument("--misses", action="store_true", help="list what it gets wrong, on the sites not set aside")
    arguments = parser.parse_args()
    sites = defaultdict[tuple[str, str], list[Labelled]](list)
    for each in labelled_pages(arguments.corpora, arguments.only):
        if each.kind == "product":
            sites[each.corpus, each.site].append(_with_swde_truth(each))
    totals = defaultdict[tuple[str, str], Counter[str]](Counter)
    for (corpus, _), pages in sites.items():
        if len(pages) >= FEWEST:
            group = "swde" if corpus == "swde" else "others", "set aside" if pages[0].is_set_aside else "read"
            totals[group].update(["sites", *["pages"] * len(pages)])
            _measure(pages, totals[group], misses=arguments.misses and not pages[0].is_set_aside)
    for group, counts in sorted(totals.items()):
        print(
            *group, f"{counts['sites']} sites, {counts['pages']} pages, {counts['ms'] / counts['pages']:.1f} ms a page"
        )
        for way in ("alone", "profile"):
            sure, judged, right = (counts[f"{way} {name}"] for name in ("sure", "judged", "right"))
            print(f"  {way:8} sure {sure}/{counts['values']} = {sure / counts['values']:.3f}, right {right}/{judged}")
        print("  gained  ", ", ".join(f"{key} {counts[f'{key} gained']:+}" for key in FINDERS))


def _measure(pages: Sequence[Labelled], counts: Counter[str], *, misses: bool) -> None:
    site = Site(pages[0].site, SiteFile(start_urls=(pages[0].url,)), Catalog({}))
    parsed = [each.page() for each in pages]
    alone = [page.once(find_offer).findings for page in parsed]
    began = time.process_time()
    site.profile = learn_profile(page.once(observe) for page in parsed)
    revised = [profiled(page, site, None).offer for page in parsed]
    counts["ms"] += round(1000 * (time.process_time() - began))
    for labelled, before, after in zip(pages, alone, revised, strict=True):
        for key in FINDERS.keys() & {*before, *after}:
            counts["values"] += 1
            old, new = (list(_outcomes(labelled, key, each.get(key, ()))) for each in (before, after))
            counts.update([*(f"alone {each}" for each in old), *(f"profile {each}" for each in new)])
            counts[f"{key} gained"] += len(new[:1]) - len(old[:1])
            if misses and old != new and "right" not in new and ("judged" in new or "right" in old):
                print(
                    labelled.key,
                    labelled.site,
                    key,
                    before.get(key, [])[:1],
                    after.get(key, [])[:1],
                    labelled.truth[key],
                )


def _outcomes(page: Labelled, key: str, found: Sequence[Finding]) -> Iterator[str]:
    if found and (best := found[0]).relevance >= TRUSTED:
        yield "sure"
        if key in page.truth:
            yield "judged"
            if page.is_right(key, best.numbers[0] if key == "price" else best.value or best.text):
                yield "right"


def _with_swde_truth(page: Labelled) -> Labelled:
    """That corpus has names of its own for the fields, and does not label every page that has a value."""
    if page.corpus != "swde":
        return page
    truth = {key: answers for key, answers in page.truth.items() if answers}
    for own, key in _SWDE_FIELDS.items():
        if label := page.case["fields"].get(own):
            truth[key] = frozenset(spelled(key, each) for each in (label["value"], *label["also"]))
    return replace(page, truth=truth)


if __name__ == "__main__":
    main()
