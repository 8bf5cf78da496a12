import gzip
import resource
import subprocess
import sys

from tests.operating import FAST, product

MB = 2**20
XML = {"Content-Type": "text/xml"}


def test_what_is_past_a_limit_is_refused_and_counted_under_a_memory_cap(operator, shop):
    bomb = gzip.compress(b" " * 10 * MB) * 300
    shop.stock(
        {
            "/large": " " * 11 * MB,
            "/bomb": (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 200 * MB, 1)),
            "/deep": "<div>" * 300_000,
            "/tags": "<br>" * 2_000_000,
            "/clones": "".join(f"<p><b class=c{n}>x" for n in range(5000)),
            "/two-megabytes": product("A", "<p>Dlouhý popis výrobku, který nic neříká.</p>" * 45_000, Hmotnost="1 kg"),
        }
    )
    shop.pages |= {
        "/bomb.xml.gz": (200, {"Content-Type": "application/gzip"}, bomb),
        "/large.xml": (200, XML, b" " * 51 * MB),
        "/cut.xml": (200, XML, f"<urlset><url><loc>{shop.url}/a</loc></url><url><lo"),
    }
    sitemaps = ", ".join(f"{shop.url}/{name}" for name in ("bomb.xml.gz", "large.xml", "cut.xml"))
    operator.site(shop, f"sitemaps: [{sitemaps}]\nrules:\n  weight: {{label: Hmotnost}}\n")

    done = subprocess.run(
        [sys.executable, "-m", "scrapy", "crawl", "127.0.0.1", *FAST],
        cwd=operator.root,
        env=operator.env,
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (700 * MB, 700 * MB)),
    )

    assert done.returncode == 0, done.stderr
    for line in (
        "2 errors: larger than 10 MB",
        "1 error: larger than 50 MB",
        "1 error: the page nests more than 1000",
        "2 errors: the page has more than 400000 tags",
        "1 error: a sitemap that is broken or too large",
        "1 error: a sitemap that is cut short",
    ):
        assert line in done.stderr
    assert operator.numbers() == {"/two-megabytes": 1000}
