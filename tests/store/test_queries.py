from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.reading import Freshness
from shopcrawl.store import StoredPage, models
from tests.runs import decide


def test_values_are_filtered_and_ordered(shop):
    shop.save(shop.reading("b", values={"weight": Finding("1 kg", 0.6), "name": "B"}))
    shop.crawl("2 kg", "a")
    shop.crawl("3 kg", "c", domain="atelier.example")

    def texts(**filters):
        return [value.text for value in shop.store.values(**filters)]

    assert texts() == ["3 kg", "2 kg", "B", "1 kg"]
    assert texts(domain="foto.example", parameter="weight") == ["2 kg", "1 kg"]
    assert texts(status="review") == ["1 kg"]
    assert texts(url=shop.url("b")) == ["B", "1 kg"]
    assert texts(parameter="Weight") == []


def test_plain_sql_compares_numbers_and_relevance(shop):
    shop.crawl(Finding("0,5 g", 0.9), "a")
    shop.crawl(Finding("1 kg", 0.89), "b")
    shop.crawl("0 g", "c")
    shop.crawl("10 kg", "d")
    query = "SELECT number FROM parameter_values WHERE number > 0 AND relevance >= 0.9 ORDER BY number"
    assert shop.sql(query) == [(0.5,), (10000,)]


def test_one_may_decide_while_iterating_and_stop_early(shop):
    shop.save(*(shop.reading(f"p{n}", values={"weight": "1 kg"}) for n in range(3)))
    for value in shop.store.values():
        decide(shop.store, value.url, value.parameter, "confirmed")
    assert next(shop.store.values()).status == "confirmed"
    assert len(list(shop.store.values(status="confirmed"))) == 3


def test_a_stored_page_has_its_latest_snapshot(shop):
    shop.crawl(html="<p>old</p>")
    shop.crawl(path="b", domain="atelier.example")
    shop.crawl(html="<p>nový</p>", category="cameras", freshness=Freshness('W/"1"', "Fri, 05 Mar 2027"))
    expected = StoredPage(shop.url(), Kind.PRODUCT, "cameras", "<p>nový</p>", shop.now, 'W/"1"', "Fri, 05 Mar 2027")
    assert list(shop.store.stored_pages("foto.example")) == [expected]
    assert list(shop.store.stored_pages("foto.example", [shop.url(), shop.url("b"), shop.url()])) == [expected]
    assert list(shop.store.stored_pages("foto.example", [])) == []
    assert shop.rows(models.pages)[0].language == "cs"


def test_pages_can_be_read_again_and_saved_while_iterating(shop):
    readings = [shop.reading(f"p{n:03}") for n in range(60)]
    shop.save(*readings)
    for page in shop.store.stored_pages("foto.example"):
        shop.crawl("1 kg", page.url.rpartition("/")[2], html=page.html, fetched_at=page.fetched_at)
    times = [reading.fetched_at for reading in readings]
    assert [value.seen_at for value in shop.store.values()] == times
    assert [page.fetched_at for page in shop.store.stored_pages("foto.example", (r.url for r in readings))] == times


def test_values_are_the_rows_of_the_view_with_the_codes_of_their_notes(shop):
    doubt = message("value.unit_changed", "About {name}.", name="\0")
    for path, relevance in (("doubted", 0.6), ("gone", 1.0), ("missing", 1.0), ("suggested", 0.2), ("sure", 1.0)):
        shop.crawl(
            [Finding("1 kg", relevance, note=doubt if relevance < 1 else None), Finding("2 kg", 0.1, note=doubt)], path
        )
    shop.crawl(path="missing")
    shop.current.save([], missing={shop.url("gone"): True})
    found = list(shop.store.values())
    view = shop.sql("SELECT url, relevance, status, note FROM parameter_values ORDER BY url")
    assert [(each.url, each.relevance, each.status, each.note) for each in found] == view
    codes = [each.note and each.note.code for each in found]
    assert codes == ["value.unit_changed", "value.product_gone", "value.no_longer_yielded", None]
    [other] = shop.rows(models.values)[0].alternatives
    assert other["reason"] == {"code": "value.unit_changed", "arguments": {"name": "\ufffd"}}
