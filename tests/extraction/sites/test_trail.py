import pytest

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile

CATEGORIES = {
    "monitors": {
        "name": "Monitory",
        "categories": {"gaming": {"name": "Herní monitory"}, "extras": {"name": "Doplňky"}},
    },
    "clothes": {"name": "Oblečení", "categories": {"jackets": {"name": "Bundy"}}},
    "teapots": {"name": "Čajové konvičky"},
}


def category(trail, matched=None, **file):
    file = SiteFile.model_validate({"start_urls": ["https://shop.example/"], **file})
    site = Site("shop.example", file, Catalog({"categories": CATEGORIES}))
    steps = "".join(f"<li><a href='/'>{step}</a></li>" for step in trail.split(">"))
    html = f"<ol class=breadcrumb>{steps}</ol><h1>Orbin 8 für Gamer</h1>"
    return site.category_of(site.page(html, "https://shop.example/8"), matched)


@pytest.mark.parametrize(
    ("trail", "expected"),
    [
        ("Start>Computer & Zubehör>Monitore>27 Zoll>Orbin 8 für Gamer", "monitors"),
        ("Start>Gaming-Monitore", "gaming"),
        ("Home>Gaming>Monitors", "gaming"),
        ("Domů>Monitory>Doplňky", "extras"),
        ("Domů>Telefony>Doplňky", None),
        ("Start>Monitore>Monitorhalterungen", None),
        ("Domů>Monitory>Držáky monitorů", None),
        ("Home>Monitor arms", None),
        ("Start>Damen>Jacken", "jackets"),
        ("Start>Odzież>Spodnie męskie", "clothes"),
        ("Domů>ČAJOVÉ KONVIČKY>Litinové", "teapots"),
        ("Start>Waschmaschinen", None),
    ],
)
def test_a_trail_in_any_language_gives_the_category(trail, expected):
    assert category(trail) == expected


def test_the_matched_product_and_the_site_file_come_first():
    assert category("Start>Monitore", "teapots") == "teapots"
    assert category("Start>Monitore", categories=[{"url": "/8", "category": "clothes"}]) == "clothes"
