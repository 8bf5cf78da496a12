import pytest

from shopcrawl import Page
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.rules import LearnError
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.refine import refine

URL = "https://shop.example/p"
CATALOG = Catalog({"parameters": {"wifi": {"name": "Wi-Fi", "type": "boolean"}, "nfc": {"type": "boolean"}}})
PAGE = Page('<html lang="cs"><h1>Mixér Vír</h1><p class="price">4 990,- Kč</p><table><tr><th>Wi-Fi<td>Ano</table>', URL)


def taught(key, value, label=None):
    site = Site("shop.example", SiteFile(start_urls=(URL,)), CATALOG)
    (spec,) = refine(site, Lesson(PAGE, key, value, label), [], lambda places: None)
    return spec


@pytest.mark.parametrize("typed", ["4990", "4 990 Kč", "4990,00", "4 990,- Kč"])
def test_a_price_may_be_typed_as_its_amount(typed):
    spec = taught("price", typed)

    assert (spec.example, spec.cut) == ("4 990,- Kč", "price")


def test_another_parameters_yes_is_taken_only_on_request():
    with pytest.raises(LearnError, match="the label of wifi"):
        taught("nfc", "Ano")
    assert taught("nfc", "Ano", "Wi-Fi").label == "Wi-Fi"


def test_a_given_label_corrects_a_rule_that_finds_the_same_text():
    page = Page("<h1>Mixér</h1><table><tr><th>Vlevo<td>Ano<tr><th>Vpravo<td>Ano</table>", URL)
    site = Site("shop.example", SiteFile(start_urls=(URL,)), CATALOG)
    for label in ("Vpravo", "Vlevo"):
        site = site.with_rules({"nfc": refine(site, Lesson(page, "nfc", "Ano", label), [], lambda places: None)})

    assert [spec.label for spec in site.file.rules["nfc"]] == ["Vlevo"]
