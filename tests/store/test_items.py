"""A page's items follow their page when it goes, returns or redirects, and it still counts as one page."""

from shopcrawl.extraction.reading import ItemReading
from shopcrawl.store.crawls.known import known_page, stored_addresses
from shopcrawl.store.crawls.yields import printed_values
from shopcrawl.store.watch.figures import Figures


def with_sizes(shop, path="a", **fields):
    small, large = (shop.reading(path, values={"weight": text}) for text in ("100 g", "200 g"))
    reading = shop.reading(path, values={"weight": "200 g"}, **fields)
    reading.items = [ItemReading("S", small.values), ItemReading("L", large.values, shown=True)]
    return reading


def statuses(shop):
    return [(each.url[-1], each.item.key, each.status) for each in shop.store.values(items=True)]


def test_items_follow_their_page(shop, database):
    shop.save(with_sizes(shop), with_sizes(shop))
    assert [url for url, *_ in stored_addresses(database, "foto.example")] == [shop.url()]
    assert printed_values(database, known_page(database, shop.url()).id).present == {"weight": "200 g"}
    with database.reading() as connection:
        figures = Figures(connection, "foto.example")
        assert (figures.pages(), figures.filled()[None, "weight"]["sure"]) == ({"product": 1}, 1)

    shop.current.save([], missing={shop.url(): True})
    assert statuses(shop) == [("a", "S", "review"), ("a", "L", "review")]
    assert shop.value.note == "The product has gone."
    shop.save(with_sizes(shop))
    assert statuses(shop) == [("a", "S", "accepted"), ("a", "L", "accepted")]
    shop.save(with_sizes(shop, "b", redirected_from=(shop.url(),)))
    assert statuses(shop) == [("b", "S", "accepted"), ("b", "L", "accepted")]
