from shopcrawl.base.messages import message
from tests.runs import Crawl
from tests.studio.test_products import plain


def test_progress_tells_of_errors_before_any_page_is_stored(studio, operator, shop):
    operator.site(shop)
    with Crawl(studio.store, studio.workspace.site("127.0.0.1"), studio.workspace) as crawl:
        for path, status in (("/a", 500), ("/b", 503), ("/c", 503)):
            crawl.summary.fail(shop.url + path, message("run.http_status", "HTTP {status}", status=status))
        crawl.save([], tried={f"{shop.url}/a": False})

        state = studio.client(language="cs").get("/sites/127.0.0.1/progress").json()

    assert state["text"].startswith("0 stránek")
    assert state["text"].endswith("3 chyby, nejčastěji: web odpověděl kódem HTTP 503")


def test_the_next_crawl_is_told_by_the_clock_of_its_schedule(studio, operator, shop):
    operator.site(shop, "schedule: 30 4 * * * America/New_York\n")
    with Crawl(studio.store, studio.workspace.site("127.0.0.1"), studio.workspace) as crawl:
        crawl.summary.kinds["other"] = 1
        crawl.finish()

    for path in ("/sites", "/sites/127.0.0.1"):
        assert " 4:30 (America/New_York)" in plain(studio.client(language="cs").get(path))
