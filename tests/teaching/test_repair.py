"""Parameters that were read by their labels, with no rule."""

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.store import KnownValue
from shopcrawl.teaching.repair import propose
from tests.operating import product

NUMBER = {"type": "number", "unit": "cm"}
PARAMETERS = {
    "width": {"name": "Šířka"} | NUMBER,
    "height": {"name": "Výška"} | NUMBER,
    "grill": {"name": "Gril", "type": "boolean"},
}
SITE = Site("one.example", SiteFile(start_urls=["https://one.example/"]), Catalog({"parameters": PARAMETERS}))


def proposed(key, label, known, now):
    """Both `known` and `now` are functions of a page's number."""
    urls = {number: f"https://one.example/{number}" for number in range(1, 6)}
    pages = {url: SITE.page(product(f"Trouba {n}", Barva="bílá", **now(n)), url) for n, url in urls.items()}
    return propose(SITE, [KnownValue(url, key, known(n), label, None, True) for n, url in urls.items()], pages)


def test_a_renamed_label_is_found_by_its_values_in_any_unit():
    [found] = proposed("width", "Šířka", "{}0 cm".format, lambda n: {"Výška": "7 cm", "Rozkročení": f"{n}00 mm"})

    assert ([spec.label for spec in found.added], found.before.agree, found.after.agree) == (["Rozkročení"], 0, 5)


def test_a_label_that_still_works_needs_nothing():
    assert proposed("width", "Šířka", "{}0 cm".format, lambda n: {"Šířka": f"{n}0 cm", "Výška": "7 cm"}) == []


def test_another_parameters_row_or_a_value_that_never_varies_is_no_repair():
    [square] = proposed("width", "Šířka", "{}0 cm".format, lambda n: {"Výška": f"{n}0 cm"})
    [constant] = proposed("grill", "Gril", lambda n: "ano", lambda n: {"Časovač": "ano"})

    assert square.verdict == constant.verdict == "teach it again"
