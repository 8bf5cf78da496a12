"""Filters in the path. The frontier walks generated shops, each a function from a path to its links."""

from collections import Counter
from random import Random

import pytest

from shopcrawl.crawl.frontier import START, Frontier
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.store.crawls.journal import Link
from tests.operating import product

SHOP = "https://shop.example"
FACETS, VALUES = ("barva", "znacka", "objem", "material", "vykon"), ("alfa", "beta", "gama", "delta")
FILTERS = [(facet, value) for facet in FACETS for value in VALUES]


def by_facet(chosen):
    return [(facet, values) for facet in FACETS if (values := sorted(v for f, v in chosen if f == facet))]


STYLES = {
    "as clicked": lambda chosen: "".join(f"/{facet}-{value}" for facet, value in chosen) + "/",
    "sorted": lambda chosen: "".join(f"/{facet}-{value}" for facet, value in sorted(chosen)) + ".html",
    "pairs": lambda chosen: "".join(f"/{facet}/{value}" for facet, value in sorted(chosen)),
    "commas": lambda chosen: "".join(f"/{facet}-{','.join(values)}" for facet, values in by_facet(chosen)),
    "one segment": lambda chosen: "".join(f"-{facet}_{value}" for facet, value in sorted(chosen)),
}


def walk(links_of, start, most=3000):
    """The visited paths. Those that hold 'zbozi' are products."""
    skipped, visited = Counter(), []
    site = Site("shop.example", SiteFile(start_urls=(SHOP,)), Catalog({}))
    frontier = Frontier(site, lambda cause: skipped.update([cause]))
    frontier.add([Link(SHOP + start, START)])
    while (link := frontier.take()) and len(visited) < most:
        visited.append(path := link.url.removeprefix(SHOP))
        if "zbozi" in path:
            frontier.from_page(link, link.url, Kind.PRODUCT, [path], [])
        else:
            frontier.from_page(link, link.url, Kind.LISTING, [], [SHOP + each for each in links_of(path)])
    frontier.count_left_out()
    return visited, skipped


def filtered_shop(style, shown, others):
    """60 products, of which a list shows `shown`. Each filter can be turned on and off."""
    random = Random(1)
    goods = {f"/zbozi/{n}": {(facet, random.choice(VALUES)) for facet in FACETS} for n in range(60)}
    states = {"/konvice" + style([]): []}

    def links_of(path):
        if path in others:
            return others[path]
        chosen = states[path]
        toggled = [[f for f in chosen if f != each] if each in chosen else [*chosen, each] for each in FILTERS]
        links = {"/konvice" + style(each): each for each in toggled}
        states.update(links)
        return [*[url for url, has in goods.items() if has >= set(chosen)][:shown], *links, *list(others)[:2]]

    return links_of, set(goods)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("shown", [60, 6])
def test_filters_are_bounded_and_lose_no_product_or_deep_category(style, shown):
    categories = {
        "/konvice/doplnky/": ["/zbozi/a"],
        "/konvice/cestovni/": ["/konvice/cestovni/male/"],
        "/konvice/cestovni/male/": ["/konvice/cestovni/male/doplnky/"],
        "/konvice/cestovni/male/doplnky/": ["/zbozi/b"],
    }
    links_of, goods = filtered_shop(STYLES[style], shown, categories)
    visited, skipped = walk(links_of, "/konvice" + STYLES[style]([]))
    assert goods | {"/zbozi/a", "/zbozi/b"} <= set(visited)
    assert len(visited) < (250 if shown == 60 else 600)
    assert "frontier.nothing_new" in [cause.code for cause in skipped]


def test_a_real_tree_that_repeats_its_names_is_walked_whole():
    makes, parts = [f"vuz{n}" for n in range(12)], [f"dil{n}" for n in range(8)]

    def links_of(path):
        steps = path.split("/")[2:]
        if not steps:
            return [f"/dily/{name}" for name in makes + parts]
        if steps[-1] in makes:
            return [f"{path}/{part}" for part in parts]
        return [f"{path}/predni", f"{path}/zadni"] if steps[-1] in parts else [f"/zbozi/{'-'.join(steps)}"]

    visited, skipped = walk(links_of, "/dily")
    assert (sum("zbozi" in path for path in visited), skipped) == (13 * 8 * 2, {})


def test_a_crawl_leaves_the_filters_and_says_so(operator, shop):
    links_of, goods = filtered_shop(STYLES["as clicked"], 60, {})

    class Pages(dict):
        def get(self, path, default):
            if path.startswith("/konvice/"):
                return "".join(f'<a href="{link}">x</a>' for link in links_of(path))
            return product(path, Hmotnost="1 kg") if path in goods else super().get(path, default)

    shop.pages = Pages({"/": '<button data-href="/konvice/">Načíst další</button>'})
    operator.site(shop)

    assert "bring nothing new" in operator.crawl().stderr
    assert set(operator.numbers()) == goods
    assert shop.hits.total() < 250
