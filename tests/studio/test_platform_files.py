"""Google's, Upgates' and Zboží.cz's files on the import and export screen."""

from tests.shop.formats.test_upgates import XML
from tests.studio.test_products import plain, upload


def test_an_upgates_export_is_uploaded_and_each_platforms_file_downloaded(studio):
    client = studio.client("manager", "cs")
    done = plain(upload(client, XML))
    assert "nebude v žádném exportu" in done and "Google Merchant (doplňkový feed)" in done
    for format in ("upgates", "google", "zbozi"):
        client.submit("/products/export", format=format)
        assert ">bavlna<" in client.get(f"/products/export/{format}.xml").text
