import pytest

from shopcrawl.store.studio.edits import last_edits

SITE = "/sites/127.0.0.1"
FILE = "rules/127.0.0.1.yaml"


def edits(studio, subject="127.0.0.1"):
    return [(each.made_by, each.action, each.detail) for each in last_edits(studio.store.database, subject)]


@pytest.mark.parametrize("language", ["cs", "en"])
def test_every_page_of_the_sample_sites_opens(sample_studio, language):
    client, domains = sample_studio.client(language=language), sample_studio.workspace.domains()
    assert all(f"/sites/{domain}" in client.get("/sites").text for domain in domains)
    for path in (f"/sites/{domain}{page}" for domain in domains for page in ("", "/settings", "/file", "/repair")):
        assert client.get(path).status_code == 200, path


def test_a_site_is_added_once(studio, shop):
    client = studio.client()
    assert "There are no sites yet" in client.get("/sites").text
    assert "The site is added" in client.submit("/sites", url=shop.url).text
    assert "already here" in client.submit("/sites", url=f"{shop.url}/more").text
    assert studio.workspace.site("127.0.0.1").file.start_urls == (f"{shop.url}/", f"{shop.url}/more")
    assert edits(studio)[-1] == ("vedouci", "site_added", f"{shop.url}/")
