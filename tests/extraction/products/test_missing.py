"""Pages that answer 200 for a product that is gone, and offer others in its place."""

from decimal import Decimal

import pytest

from shopcrawl import classify, extract_product
from shopcrawl.extraction.products import is_missing
from tests.extraction.products.shop_pages import BUY, NAME, json_ld, offer_of, product, shop_page

PRICE = '<span class="price">1 290 Kč</span>'
LINK = '<a href="/konvice-bublava{n}">Konvice Bublava{n}</a>'
PICTURE = '<a href="/konvice-bublava{n}"><img src="/k.jpg"></a>'
ROWS = "<table><tr><th>Příkon<td>150 W<tr><th>Hmotnost<td>700 g<tr><th>Barva<td>bílá</table>"
CARDS = {
    "picture and name": f"<div>{PICTURE}<p>{LINK}</p>{PRICE}<p>Skladem</p>{BUY}</div>",
    "linked heading": f"<section><h3>{LINK}</h3><div>{PRICE}</div><p>Kód: KB17</p>{ROWS}<form>{BUY}</form></section>",
    "linked whole": f'<div><a href="/konvice-bublava{{n}}"><b>Konvice Bublava{{n}}</b> {PRICE}</a>{BUY}</div>',
    "named a tip": f'<div class="box tip">{LINK} {PRICE} {BUY}</div>',
    "linked picture": f"<div>{PICTURE}<h3>Konvice Bublava{{n}}</h3>{PRICE}{BUY}</div>",
    "old and new price": f"<div><h2>{LINK}</h2><del>1 590 Kč</del> {PRICE}<input type='submit' value='Koupit'></div>",
}
PLAIN = {
    "sentence": f"<p>{LINK}, {PRICE}</p>{BUY}",
    "no box": f"<h2>{LINK}</h2><p>{PRICE}</p><p>Skladem</p>{BUY}",
    "table": f"<table><tr><td>{LINK}<td>{PRICE}<td>{BUY}</table>",
    "link after": f'<div><h3>Konvice Bublava{{n}}</h3>{PRICE}<a href="/konvice-bublava{{n}}">Detail</a>{BUY}</div>',
}
LAYOUTS = CARDS | PLAIN
NOTICES = [
    ("cs", "Produkt nebyl nalezen"),
    ("cs", "Je nám líto, toto zboží už neprodáváme"),
    ("cs", "Tady nic není"),
    ("sk", "Stránka sa nenašla"),
    ("pl", "Ten produkt został wycofany"),
    ("de", "Dieser Artikel ist leider nicht mehr verfügbar"),
    ("en", "404"),
    ("en", "Well, this is awkward"),
    ("hu", "Nincs ilyen termék"),
    ("fr", "Oups ! Cette page a disparu."),
]


def tips(layout, count):
    return "".join(LAYOUTS[layout].format(n=f"-{n}" * (count > 1)) for n in range(count))


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_notice_with_tips_is_no_product_and_has_no_price(layout, count):
    for lang, notice in NOTICES:
        page = shop_page(tips(layout, count), heading=f"<h1>{notice}</h1>", title="Kuchyňka", lang=lang)
        assert (classify(page) == "product", is_missing(page), extract_product(page).price) == (False, True, None), (
            notice
        )


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_product_that_is_sold_no_more_takes_nothing_from_its_tips(layout, count):
    found = extract_product(shop_page(f"<p>Tento výrobek již není v prodeji.</p>{tips(layout, count)}"))
    assert (found.name, found.price, found.sku, found.specs, found.availability) == (NAME, None, None, (), "OutOfStock")


@pytest.mark.parametrize("layout", CARDS)
def test_a_card_is_another_product_whatever_the_words_and_the_address(layout):
    url = "https://obchod.example/detail.php?id=17"
    assert is_missing(shop_page(tips(layout, 1), heading="<h1>Nincs ilyen</h1>", title="Bolt", lang="hu", url=url))
    assert extract_product(shop_page(f"<p>Ez elfogyott</p>{tips(layout, 1)}", lang="hu")).price is None
    own = shop_page(f'<p class="price">890 Kč</p>{BUY}{tips(layout, 1)}')
    assert (classify(own), extract_product(own).price) == ("product", 890)


@pytest.mark.parametrize(
    ("heading", "title", "head"),
    [
        ("<h2>Produkt nenalezen</h2>", "Kuchyňka", ""),
        ("<h1>Konvice Bublava</h1>", "Stránka nenalezena | Kuchyňka", ""),
        ("<h1>Chyba 404</h1>", "Kuchyňka", json_ld(product("1290", name="Konvice Bublava"))),
    ],
)
def test_a_notice_counts_even_where_the_tip_has_no_link(heading, title, head):
    page = shop_page(f"<div><b>Konvice Bublava</b>{PRICE}{BUY}</div>", heading=heading, title=title, head=head)
    assert classify(page) != "product"


def test_the_markup_of_a_tip_with_a_like_name_is_not_the_products():
    tip = f'<div><h3><a href="/drtivka-300-plus">{NAME} Plus</a></h3>{PRICE}{BUY}</div>'
    page = shop_page(f"<p>Prodej skončil.</p>{tip}", head=json_ld(product("1290", name=f"{NAME} Plus")))
    assert extract_product(page).price is None


@pytest.mark.parametrize(
    "link",
    [
        '<h2 class="brand"><a href="/stary-mlyn">Starý mlýn</a></h2>',
        '<a href="/znacka/stary-mlyn"><img src="/m.png"> Starý mlýn</a>',
        '<a href="/stary-mlyn">Starý mlýn</a>',
        '<a href="/ohlasy"><img src="/d.png"> Hodnocení zákazníků</a>',
        '<a href="/velke/foto.jpg"><img src="/foto.jpg"> Zvětšit obrázek</a>',
        '<a href="/d-bila"><img src="/b.jpg">Bílý lak</a><a href="/d-cerna"><img src="/c.jpg">Černý lak</a>',
    ],
)
@pytest.mark.parametrize("url", ["https://obchod.example/drtivka-300", "https://obchod.example/p/17"])
def test_a_link_in_a_products_own_buy_box_makes_no_tip(link, url):
    page = shop_page(f"<div>{link}<p>{PRICE}</p>{BUY}</div>", url=url)
    assert (classify(page), extract_product(page).price) == ("product", Decimal(1290))


@pytest.mark.parametrize(
    ("name", "path", "head"),
    [
        ("Tričko 404 Not Found", "tricko-404", ""),
        ("Peugeot 404", "17", ""),
        ("Not Found", "17", json_ld(product("1290", name="Not Found"))),
        ("Mlýnek Drtivka – již není v prodeji", "drtivka", ""),
    ],
)
def test_a_name_may_read_like_a_notice(name, path, head):
    url = f"https://obchod.example/{path}"
    assert classify(shop_page(PRICE + BUY, heading=f"<h1>{name}</h1>", title=name, url=url, head=head)) == "product"


def test_a_price_that_only_follows_a_tip_waits_for_review():
    best = offer_of(f'{tips("linked heading", 1)}<p class="price">890 Kč</p>{BUY}').findings["price"][0]
    assert (best.numbers, best.status, best.note.code) == ((890,), "review", "price.after_tip")


def test_a_sold_out_product_with_a_tip_in_place_of_its_price_stays_a_product():
    assert classify(shop_page(f"<p>Vyprodáno</p>{tips('picture and name', 1)}")) == "product"


def test_a_discontinued_product_with_its_rows_is_no_notice():
    heading = "<h1>Kettle Bublava (discontinued)</h1>"
    assert not is_missing(shop_page(ROWS, heading=heading, title="Shop", url="https://obchod.example/p/17"))


def test_links_to_other_sellers_and_editions_leave_the_product_its_price_and_code():
    sellers = '<a href="/nabidky/A1234567/3-nove-kusy">3 nové kusy</a> od 1 100 Kč'
    edition = '<p><a href="/zbozi/A7654321">Dárkové vydání</a> 1 590 Kč</p>'
    body = f"<div><p>{PRICE}</p><p>{sellers}</p></div><section>{edition}<p>Kód: D300</p></section>"
    found = extract_product(shop_page(body, url="https://obchod.example/technicke-udaje/A1234567"))
    assert (found.price, found.sku) == (1290, "D300")
