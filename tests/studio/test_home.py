"""The home screen and the menu. tests/shop/test_overview.py has their figures."""

import lxml.html
import pytest

from tests.studio.forms import text_of


@pytest.mark.parametrize("role", ["manager", "operator"])
def test_every_link_of_the_menu_and_the_overview_opens(sample_studio, role):
    client = sample_studio.client(role)
    home = lxml.html.fromstring(client.get("/").text)
    paths = {*home.xpath("//*[@id='menu' or @id='next' or @id='news']//a/@href")}
    assert {"/products/unmatched", "/products/learned", "/products/trust", "/changes?kind=added"} <= paths
    assert {path: status for path in paths if (status := client.get(path).status_code) != 200} == {}


def test_a_gap_leads_to_the_products_that_have_it_and_to_their_export(sample_studio):
    client = sample_studio.client("operator")
    link = lxml.html.fromstring(client.get("/").text).xpath("//*[@id='fill']//li//a[contains(@href, 'lacks')]")[0]
    count, path = int(link.text.split()[-1]), link.get("href")
    assert len(lxml.html.fromstring(client.get(path).text).xpath("//table[@data-rows]/tbody/tr")) == count
    exported = client.submit(path.replace("/products", "/products/export"), format="jsonl")
    assert len(exported.text.splitlines()) == count
    assert "no such parameter" in text_of(client.get("/products?lacks=nonsense"))


def test_a_sources_stored_pages_are_read_again_from_its_screen(sample_studio, monkeypatch):
    started = []
    monkeypatch.setattr(sample_studio.app.state.rereader, "start", started.append)
    page = sample_studio.client().submit("/sites/foto.example/reread")
    assert (started, "Read the stored pages again" in page.text) == (["foto.example"], True)
