import pytest

from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.workspace import Workspace
from tests.template_shop import CONTACT, doubted_price, page, sure_price

SUMMARY = '<meta name="description" content="Vše pro kávu">'


def pages(design="detail", sure=12, doubted=3):
    prices = [*map(sure_price, range(sure)), *map(doubted_price, range(sure, sure + doubted))]
    return {f"/p/{n}": page(n, buy, design=design) for n, buy in enumerate(prices)}


def test_a_crawl_learns_reads_the_doubtful_pages_again_and_forgets_after_a_redesign(operator, shop):
    def last_run():
        return operator.json("runs", "127.0.0.1")[0]["summary"]

    operator.site(shop, "")
    shop.stock(pages())
    operator.crawl()

    assert len(operator.numbers("price")) == 15
    assert (last_run()["read_again"], last_run()["fill"]["price"]["review"], shop.hits["/p/14"]) == (3, 0, 1)
    [layout] = operator.json("profile", "127.0.0.1")["layouts"]
    assert [(each["kind"], each["products"]) for each in layout["verdicts"] if each["parameter"] == "price"] == [
        ("place", 12)
    ]
    assert "12 of 12" in operator.shopcrawl("profile", "127.0.0.1").stdout

    shop.stock({"/p/40": page(40, doubted_price(40))})
    assert operator.json("extract", f"{shop.url}/p/40")["values"]["price"]["relevance"] >= 0.9
    operator.crawl()
    assert (last_run()["read_again"], last_run()["unchanged"]) == (0, 15)
    operator.shopcrawl("reextract", "127.0.0.1")
    assert (len(operator.numbers("price")), last_run()["read_again"]) == (16, 0)

    shop.stock(pages("fresh", sure=0, doubted=15))
    assert "the layout of 15 product pages has changed" in operator.crawl().stderr
    assert operator.numbers("price") == {}
    assert operator.json("profile", "127.0.0.1")["redesign"]["pages"] == 15


@pytest.fixture
def stored(operator, database_url):
    """Stores pages as a crawl does, in batches."""
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    operator.write("rules/mlynky.example.yaml", "start_urls: [https://mlynky.example/]\n")
    workspace = Workspace(operator.root, database_url)

    def run(*batches, reason="finished"):
        site = workspace.site("mlynky.example")
        with Store(database_url) as store:
            summary = Summary(site, reason=reason)
            crawl = Run(store, workspace, summary, Terms())
            store.sync_catalog(site.catalog)
            for batch in batches:
                own = (site.page(html, f"https://mlynky.example{path}") for path, html in batch.items())
                crawl.save(Batch([read_page(site, each) for each in own]))
            crawl.finish()
        assert not summary.fatal
        return summary

    run.operator = operator
    return run


def test_furniture_is_withdrawn_with_no_question_and_a_stopped_run_is_made_up_for(stored):
    stored({f"/p/{n}": page(n, extra=CONTACT + SUMMARY) for n in range(6)}, reason="shutdown")
    waiting = "SELECT DISTINCT parameter FROM parameter_values WHERE status = 'review' ORDER BY 1"
    assert stored.operator.sql(waiting) == [("description",), ("weight",)]

    assert stored().read_again == 6

    assert stored.operator.sql(waiting) == []
    assert stored.operator.numbers()["/p/5"] == 305
    assert stored().read_again == 0


def test_later_pages_of_a_first_crawl_are_read_once_and_redesigns_are_counted(stored):
    first = pages(sure=18, doubted=2)

    summary = stored(first, {f"/p/{n}": page(n, doubted_price(n)) for n in range(30, 35)})

    assert (summary.read_again, len(stored.operator.numbers("price"))) == (2, 25)
    assert stored(pages("fresh", sure=4, doubted=0)).redesigned == 4
