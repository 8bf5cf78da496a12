import gzip
import json

from tests.operating import product


def test_teach_one_value_and_crawl_twice(operator, shop, database_url):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    shop.stock({"/a": product("A", Hmotnost="1,2 kg"), "/b": product("B", Barva="bílá", Hmotnost="350 g")})
    shop.stock({"/c": product("C", Hmotnost_balení="2 kg"), "/d": [(503, {}, ""), product("D", Hmotnost="1 lb")]})
    operator.shopcrawl("add-site", shop.url)
    operator.shopcrawl("learn", f"{shop.url}/a", "weight=1,2 kg")

    operator.crawl()
    tables = ("values", "history", "pages", "snapshots")
    counts = [operator.sql(f"SELECT count(*) FROM shopcrawl_{table}") for table in tables]
    operator.crawl()

    assert operator.numbers() == {"/a": 1200, "/b": 350, "/d": 453.59237}
    assert [operator.sql(f"SELECT count(*) FROM shopcrawl_{table}") for table in tables] == counts
    assert operator.sql("SELECT status FROM shopcrawl_runs") == [("finished",)] * 2


def test_site_file_steers_the_crawl(operator, shop):
    pages = {path: product("X", Hmotnost="1 kg") for path in ("/zboží/1", "/zboží/2-tisk", "/blog/1", "/vypis")}
    shop.stock({path.replace("ží", "%C5%BE%C3%AD"): html for path, html in pages.items()})
    operator.site(shop, "follow: /vypis\nproducts: /zboží/\nskip: tisk\nrules:\n  weight: {label: Hmotnost}\n")

    operator.crawl()

    assert list(operator.numbers()) == ["/zbo%C5%BE%C3%AD/1"]
    assert set(shop.hits) == {"/", "/robots.txt", "/vypis", "/zbo%C5%BE%C3%AD/1"}


def test_sitemaps_lead_to_unlinked_pages(operator, shop):
    def sitemap(kind, entry, path):
        return f"<{kind}><{entry}><loc>{shop.url}{path}</loc></{entry}></{kind}>"

    xml = {"Content-Type": "application/xml"}
    shop.pages = {
        "/": "<p>Vítejte",
        "/robots.txt": (200, {"Content-Type": "text/plain"}, f"Sitemap: {shop.url}/index.xml"),
        "/index.xml": (200, xml, sitemap("sitemapindex", "sitemap", "/a.xml.gz")),
        "/a.xml.gz": (
            200,
            {"Content-Type": "application/gzip"},
            gzip.compress(sitemap("urlset", "url", "/a").encode()),
        ),
        "/b.xml": (200, xml, sitemap("urlset", "url", "/b")),
        "/broken.xml": (200, xml, ""),
        "/a": product("A", Hmotnost="1 kg"),
        "/b": product("B", Hmotnost="2 kg"),
    }
    operator.site(shop, f"sitemaps: [{shop.url}/b.xml, {shop.url}/broken.xml]\nrules:\n  weight: {{label: Hmotnost}}")

    done = operator.crawl()

    assert operator.numbers() == {"/a": 1000, "/b": 2000}
    assert "a sitemap that is broken" in done.stderr


def test_one_page_into_a_readable_feed(operator, shop):
    colors = '<select name="variant"><option selected>Barva: bílá – 890 Kč<option>Barva: černá – 990 Kč</select>'
    shop.stock({"/a": product("Čajník", f'<a href="/b">B</a>{colors}', Hmotnost="1,2 kg")})
    shop.stock({"/b": product("B", Hmotnost="1 g")})
    operator.site(shop)

    operator.crawl("-a", f"url={shop.url}/a", "-o", "items.jsonl")

    (item,) = map(json.loads, operator.read("items.jsonl").splitlines())
    assert (item["url"], item["domain"], item["kind"]) == (f"{shop.url}/a", "127.0.0.1", "product")
    assert item["values"]["weight"].items() >= {"text": "1,2 kg", "numbers": [1200], "unit": "g"}.items()
    black = item["items"][1]
    assert (black["options"], black["shown"]) == ([["Barva", "černá"]], False)
    assert (black["values"]["price"]["numbers"], black["values"]["weight"]["numbers"]) == ([990], [1200])
    assert set(shop.hits) == {"/a", "/robots.txt"}


def test_only_tracking_redirects_and_a_true_canonical_join_addresses(operator, shop):
    def canonical(path):
        return f'<link rel="canonical" href="{path}">'

    def size(name):
        return f"<select><option selected>{name}</select>"

    shop.stock(
        {
            "/a": product("A", size("S"), Hmotnost="1 kg"),
            "/a?utm_source=x": "never fetched",
            "/akce/a": product("A", size("S") + canonical("/a"), Hmotnost="1 kg"),
            "/a?heavy": product("A", size("S") + canonical("/a"), Hmotnost="2 kg"),
            "/a?large": product("A", size("L") + canonical("/a"), Hmotnost="1 kg"),
            "/b": product("B", canonical("/"), Hmotnost="3 kg"),
            "/old": (301, {"Location": "/b"}, ""),
        }
    )
    operator.site(shop)

    operator.crawl()

    assert operator.numbers() == {"/a": 1000, "/a?heavy": 2000, "/a?large": 1000, "/b": 3000}


def test_a_changed_unit_converts_what_is_stored(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1,2 kg")})
    operator.site(shop)
    operator.crawl()

    operator.write("data/catalog.yaml", operator.read("data/catalog.yaml").replace("unit: g}", "unit: kg}"))

    (row,) = operator.json("values", "--parameter", "weight")
    assert (row["numbers"], row["unit"]) == ([1.2], "kg")


def test_values_are_listed_by_a_parameters_name_or_former_key(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1,2 kg")})
    operator.site(shop)
    operator.crawl()

    assert [row["numbers"] for row in operator.json("values", "--parameter", "hmotnost")] == [[1200]]
    assert "did you mean 'weight'?" in operator.shopcrawl("values", "--parameter", "wieght", status=1).stderr
    operator.write("data/catalog.yaml", "parameters: {}\n")
    assert [row["numbers"] for row in operator.json("values", "--parameter", "weight")] == [[1200]]


def test_an_address_in_place_of_a_domain_is_explained(operator, shop):
    operator.site(shop)

    assert "not its address: 127.0.0.1" in operator.crawl(domain=shop.url, status=1).stderr


def test_a_legacy_encoding_and_the_site_files_language(operator, shop):
    page = product("Žehlička", Šířka="1.250 mm").replace(' lang="cs"', "").encode("cp1250")
    shop.stock({"/a": (200, {"Content-Type": "text/html; charset=windows-1250"}, page)})
    operator.site(shop, "rules:\n  width: {label: Šířka}")
    operator.crawl()
    assert list(operator.numbers("width", "review")) == ["/a"]

    operator.site(shop, "language: de\nrules:\n  width: {label: Šířka}")
    operator.crawl()
    assert operator.numbers("width") == {"/a": 1250}
