import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.extraction.catalog import load_catalog
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.profile.learning import learn_profile
from shopcrawl.extraction.profile.numbers import habits_of
from shopcrawl.extraction.profile.profile import Claim
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.steps import read_page
from tests.operating import CHECKOUT
from tests.template_shop import CONTACT, barcode, doubted_price, name, page, sure_price

HOME = "https://drtivka.example/"
CATALOG = load_catalog(CHECKOUT / "shopcrawl" / "extraction" / "catalog" / "starter.yaml")


def read(site, html):
    return read_page(site, site.page(html, f"{HOME}mlynek"))


def site_of(pages, **file):
    site = Site("drtivka.example", SiteFile(start_urls=(HOME,), **file), CATALOG)
    site.profile = learn_profile(read(site, each).evidence.signs for each in pages)
    return site


def best(site, html, key):
    found = read(site, html).values.get(key)
    return found and (found[0].numbers[0] if found[0].numbers else found[0].value or found[0].text, found[0].status)


def markup(number, **said):
    return (
        f'<script type="application/ld+json">{json.dumps({"@type": "Product", "name": name(number)} | said)}</script>'
    )


@pytest.fixture(scope="module")
def alone():
    return site_of([])


@pytest.fixture(scope="module")
def priced():
    return site_of(page(n, sure_price(n)) for n in range(12))


def test_a_place_that_sure_pages_use_settles_a_doubtful_page(alone, priced):
    html = page(30, doubted_price(30))

    assert best(alone, html, "price") == (1290, Status.REVIEW)
    assert best(priced, html, "price") == (1290, Status.ACCEPTED)


def test_it_does_not_outweigh_a_rival_that_no_sure_page_has_had(priced):
    html = page(30, "<p><b>990 Kč</b></p><p>jen dnes</p><p><u>890 Kč</u></p>")

    assert best(priced, html, "price") == (990, Status.REVIEW)


def test_a_repeated_doubt_vouches_for_nothing():
    pages = [page(n, doubted_price(n)) for n in range(12)]

    assert best(site_of(pages), pages[0], "price") == (990, Status.REVIEW)


def test_the_profile_does_not_confirm_itself(alone, priced):
    html = page(30, doubted_price(30))

    assert read(priced, html).evidence.signs == read(alone, html).evidence.signs


def test_one_product_at_many_addresses_counts_once():
    assert site_of([page(1, sure_price(1))] * 12).profile.layouts == ()


def test_another_layout_gets_nothing_even_at_the_same_place(priced):
    html = page(30, doubted_price(30), design="fresh").replace("fresh-buy", "detail-buy")

    assert best(priced, html, "price") == (1290, Status.REVIEW)


def test_two_of_the_latest_pages_that_disagree_end_a_long_record():
    moved = [page(n) for n in (70, 71)]
    signs = [read(site_of([]), each).evidence.signs for each in (*moved, *(page(n, sure_price(n)) for n in range(45)))]
    for each in signs[:2]:
        [sign, *_] = each.fields["price"].signs
        rival = sign._replace(place="page:div.detail-buy>p>b", value="other", score=-1)
        each.fields["price"] = each.fields["price"]._replace(signs=(sign, rival))

    def places(pages):
        return [each.place for each in learn_profile(pages).layouts[0].about("price", Claim.PLACE)]

    assert (places(signs), places(signs[::-1])) == ([], ["page:div.detail-buy>p>b"])


def test_a_fixed_amount_beside_the_price_is_furniture(alone):
    pages = [page(n, f"<p><b>{990 + n} Kč</b></p><p>Balíček</p><p><i>1 500 Kč</i></p>") for n in range(6)]

    assert best(alone, pages[0], "price") == (990, Status.REVIEW)
    assert best(site_of(pages), pages[0], "price") == (990, Status.ACCEPTED)


def test_what_all_of_a_small_shops_products_share_is_kept(alone):
    shared = "<h2>Parametry</h2><dl><dt>Záruka<dd>2 roky<dt>Značka<dd>Mlecí stroje<dt>Materiál<dd>ocel</dl>"
    pages = [page(n, '<p class="price">Cena: 299 Kč</p><p>Skladem</p>', extra=shared) for n in range(24)]

    reading = read(site_of(pages), pages[0])

    assert reading.values == read(alone, pages[0]).values
    assert {"warranty", "brand", "price", "color", "material", "availability"} <= reading.values.keys()


def test_a_block_that_every_page_repeats_is_no_specification(alone):
    boilerplate = {"Záruka": "Reklamace vyřizujeme do 30 dnů, na baterie se vztahuje jen 6 měsíců."}
    pages = [page(n, rows=boilerplate, extra=CONTACT) for n in range(6)]

    reading = read(site_of(pages), pages[0])

    assert [best(alone, pages[0], key)[1] for key in ("weight", "warranty")] == [Status.REVIEW] * 2
    assert [row.label for row in reading.rows] == ["Hmotnost", "Šířka", "Barva"]
    assert reading.values["weight"][0].status is Status.ACCEPTED
    assert "warranty" not in reading.values


def test_a_sold_out_notice_on_every_page_is_furniture_only_beside_words_that_deny_it(alone):
    def pages(words):
        return [page(n, f"{sure_price(n)}<p><b>Vyprodáno</b></p>{words}") for n in range(20)]

    denied, closed = pages("<p><i>Skladem</i></p>"), pages("")

    assert best(alone, denied[0], "availability")[1] is Status.REVIEW
    assert best(site_of(denied), denied[0], "availability") == ("InStock", Status.ACCEPTED)
    assert best(site_of(closed), closed[0], "availability") == best(alone, closed[0], "availability")


@pytest.mark.parametrize(("step", "status"), [(1, Status.ACCEPTED), (0, Status.SUGGESTED)])
def test_a_hidden_barcode_is_believed_if_each_product_has_its_own(step, status):
    pages = [page(n, extra=f'<meta itemprop="gtin13" content="{barcode(1 + n * step)}">') for n in range(8)]

    assert best(site_of(pages), pages[0], "gtin") == (barcode(1), status)


def test_a_barcode_that_the_markup_gives_every_product_is_not_accepted(alone):
    pages = [page(n, extra=markup(n, gtin13=barcode(1))) for n in range(6)]

    assert best(alone, pages[0], "gtin")[1] is Status.ACCEPTED
    assert best(site_of(pages), pages[0], "gtin")[1] is Status.SUGGESTED


@pytest.mark.parametrize(
    ("labelled", "expected"),
    [
        (["Drtivka"] * 4, ("Drtivka", Status.ACCEPTED)),
        ([], ("Drtivka", Status.REVIEW)),
        (["Drtivka"] * 4 + ["Zorvex"], ("Drtivka", Status.REVIEW)),
        (["Zorvex", "Kavio"] * 3, None),
    ],
)
def test_the_shops_name_as_a_brand(labelled, expected):
    bare = [page(n, extra=markup(n, brand="Drtivka")) for n in range(20, 23)]
    pages = [page(n, rows={"Značka": each}, extra=markup(n, brand="Drtivka")) for n, each in enumerate(labelled)]

    assert best(site_of([*pages, *bare]), bare[0], "brand") == expected


@pytest.mark.parametrize(("added", "status"), [(0, Status.ACCEPTED), (7, Status.REVIEW)])
def test_a_price_only_in_the_markup_is_believed_where_that_agrees_with_the_text(added, status):
    def offer(number, price):
        return markup(number, offers={"price": price, "priceCurrency": "CZK", "availability": "InStock"})

    site = site_of(page(n, extra=offer(n, 990 + 10 * n + added)) for n in range(6))

    assert best(site, page(30, "", extra=offer(30, 750)), "price") == (750, status)


def test_markup_with_one_price_for_all_casts_no_doubt(alone):
    pages = [page(n, extra=markup(n, offers={"price": 1, "priceCurrency": "CZK"})) for n in range(6)]

    assert best(alone, pages[0], "price") == (990, Status.REVIEW)
    assert best(site_of(pages), pages[0], "price") == (990, Status.ACCEPTED)


def test_markup_that_differs_from_the_text_is_not_believed_alone(alone):
    site = site_of(page(n, rows={"Kód produktu": f"ML-{n}00"}, extra=markup(n, sku=f"7700{n}")) for n in range(6))
    html = page(30, extra=markup(30, sku="770030"))

    assert best(alone, html, "sku") == ("770030", Status.ACCEPTED)
    assert best(site, html, "sku") == ("770030", Status.REVIEW)


@pytest.mark.parametrize("rules", [{}, {"weight": {"label": "Hmotnost"}}])
@pytest.mark.parametrize(
    ("others", "printed", "language", "expected"),
    [
        (["2.5 kg"], "1.250 kg", "cs", (1250, Status.ACCEPTED)),
        (["2,5 kg"], "1.250 g", "cs", (1250, Status.ACCEPTED)),
        (["1.200,5 kg"], "1.250 kg", "cs", (1250000, Status.ACCEPTED)),
        (["2,5 kg"], "5,000 g", "cs", (5, Status.REVIEW)),
        (["2,5 kg"], "1.250 kg", "cs", (1250, Status.REVIEW)),
        (["2,5 kg", "2.5 kg"], "1.250 kg", "cs", (1250, Status.REVIEW)),
        (["1 200,5 g"], "1.250 g", "cs", (1250, Status.REVIEW)),
        (["2.5 kg"], "1.250 kg", "de", (1250000, Status.REVIEW)),
    ],
)
def test_the_sites_other_numbers_settle_an_open_one(others, printed, language, expected, rules):
    pages = [page(n, rows={"Hmotnost": text}, language=language) for n, text in enumerate(others * 4)]
    site, html = site_of(pages, rules=rules), page(30, rows={"Hmotnost": printed}, language=language)

    assert best(site, html, "weight") == expected
    assert read(site, html).values["weight"][0].text == printed


@given(st.integers(1, 999), st.integers(0, 999), st.sampled_from(".,"))
def test_an_open_number_or_a_version_shows_no_habit(whole, rest, mark):
    assert not habits_of([Row("Hmotnost", f"{whole}{mark}{rest:03} kg"), Row("Bluetooth", f"{whole}.{rest}")], "cs")


def test_the_site_file_can_turn_it_off():
    site = site_of((page(n, sure_price(n)) for n in range(12)), profile=False)

    assert best(site, page(30, doubted_price(30)), "price") == (1290, Status.REVIEW)
