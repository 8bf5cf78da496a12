import random
from itertools import permutations

from shopcrawl.extraction.findings import Kind
from shopcrawl.store import models


def product(shop, path, canonical=None, identity="x100", **fields):
    canonical = canonical and shop.url(canonical)
    return shop.reading(path, values={"weight": "1 kg"}, canonical=canonical, identity=identity, **fields)


def test_long_addresses_that_differ_in_case_are_different_pages(shop):
    stem = random.Random(1).randbytes(2500).hex()
    shop.save(*(product(shop, stem + end) for end in ("b", "A", "a", "B")))
    assert shop.paths == [stem + end for end in "ABab"]
    assert [value.url for value in shop.store.values(url=shop.url(stem + "a"))] == [shop.url(stem + "a")]


def test_a_large_snapshot_is_compressed_and_stored_once(shop):
    html = f"<p>{random.Random(1).randbytes(2_500_000).hex()}</p>"
    shop.save(shop.reading("a", html=html), shop.reading("b", html=html))
    shop.save(shop.reading("c", html=html))
    [snapshot] = shop.rows(models.snapshots)
    assert len(snapshot.body) < 0.7 * len(html)
    assert [page.html == html for page in shop.store.stored_pages("foto.example")] == [True] * 3


def test_a_canonical_link_joins_pages_in_any_order(shop):
    for n, order in enumerate(permutations([("a", "b"), ("b", "c"), ("c", "c")])):
        for path, canonical in order:
            shop.save(product(shop, f"{n}{path}", f"{n}{canonical}"))
    assert shop.paths == [f"{n}c" for n in range(6)]


def test_a_canonical_link_needs_a_stored_page_of_the_same_identity(shop):
    shop.save(product(shop, "a", "b", "red"), product(shop, "b", "b", "blue"), product(shop, "c", "unseen"))
    shop.save(product(shop, "d", "e", None), product(shop, "e", None, None))
    shop.save(product(shop, "f", "list"), product(shop, "list", kind=Kind.LISTING))
    assert shop.paths == list("abcdef")


def test_a_page_reappears_when_the_two_stop_agreeing(shop):
    shop.save(product(shop, "a", "b"), product(shop, "b"))
    assert shop.paths == ["b"]
    shop.save(product(shop, "b", identity="x200"))
    assert shop.paths == ["a", "b"]
    shop.save(product(shop, "a", "b", "x200"))
    assert shop.paths == ["b"]
    shop.save(product(shop, "a", None, "x200"))
    assert shop.paths == ["a", "b"]


def test_one_page_of_a_cycle_stays_in_the_view(shop):
    links = {"a": "b", "b": "c", "c": "a", "tail": "a"}
    shop.save(*(product(shop, *link) for link in links.items()))
    [kept] = shop.paths
    for link in links.items():
        shop.save(product(shop, *link))
        assert shop.paths == [kept]
    shop.save(product(shop, links[links[kept]]))
    assert shop.paths == [links[links[kept]]]


def test_an_address_that_redirects_to_a_product_is_that_page(shop):
    shop.save(product(shop, "a", identity=None))
    shop.save(product(shop, "b", redirected_from=(shop.url("a"), shop.url("unseen"), shop.url("b"))))
    assert shop.paths == ["b"]
    assert [page.url for page in shop.store.stored_pages("foto.example")] == [shop.url("b")]
    shop.save(product(shop, "a", redirected_from=(shop.url("b"),)))
    assert shop.paths == ["a"]


def test_a_canonical_link_follows_a_redirect_and_never_hides_its_end(shop):
    shop.save(product(shop, "a"), product(shop, "c", "a"), product(shop, "b", "a", redirected_from=(shop.url("a"),)))
    assert shop.paths == ["b"]


def test_a_redirect_to_another_kind_of_page_sends_values_to_review(shop):
    shop.crawl("1 kg")
    shop.crawl(None, "home", kind=Kind.LISTING, redirected_from=(shop.url("a"),))
    assert shop.shown == [("1 kg", "review")]
    shop.crawl("1 kg")
    assert shop.shown == [("1 kg", "accepted")]
