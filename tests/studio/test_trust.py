from shopcrawl.extraction.sites.steps import read_page
from tests.runs import Crawl
from tests.shop.goods import CATALOG, ean, page


def crawl(studio, domain, label, weights):
    (studio.root / f"rules/{domain}.yaml").write_text(f"start_urls: [https://{domain}/]\nproducts: [/]\n")
    site = studio.workspace.site(domain)
    pages = [
        site.page(page("Zorvex", ean(n), **{label: f"{g} g"}), f"https://{domain}/{n}") for n, g in enumerate(weights)
    ]
    with Crawl(studio.store, site, studio.workspace) as run:
        run.save([read_page(site, each) for each in pages])
        run.finish()


def test_the_records_and_the_outweighed_values_are_shown(studio):
    (studio.root / "data/catalog.yaml").write_text(CATALOG, "utf-8")
    client = studio.client(language="cs")
    assert "Zatím má málo hodnot" in client.get("/products/trust").text
    sheet = "\n".join(["Kód;EAN;Hmotnost", *(f"P{n};{ean(n)};{100 + n} g" for n in range(12))])
    client.submit("/products/import", files={"file": ("zbozi.csv", sheet.encode())})
    crawl(studio, "good.example", "Hmotnost", range(100, 112))
    crawl(studio, "bad.example", "HMOTNOST", [*range(100, 111), 340])

    text = client.get("/products/trust").text

    assert "Přehlasované hodnoty (1)" in text
    assert all(each in text for each in ("good.example", "340 g", "code=P11"))
