import pytest

from shopcrawl.extraction.products import classify
from tests.extraction.products.shop_pages import BUY, json_ld, product, shop_page, tiles

PRICE = '<p class="price">890 Kč</p>'
ROWS = "<h2>Parametry</h2><table><tr><th>Příkon<td>150 W<tr><th>Hmotnost<td>700 g<tr><th>Barva<td>bílá</table>"
CONCERT = {"@type": "MusicEvent", "name": "Trio Lomoz", "startDate": "2031-03-12", "offers": {"price": 250}}


def kind(name, body, **page):
    return classify(shop_page(body, heading=f"<h1>{name}</h1>", title=name, **page))


@pytest.mark.parametrize(
    ("body", "head"),
    [
        (PRICE + BUY, ""),
        (PRICE + BUY + tiles(12, BUY), ""),
        ("<p>890 Kč</p><p>Skladem</p>" + BUY, ""),
        ("<p>Cena na dotaz</p>" + ROWS, ""),
        ("<p>Prodej skončil</p><p>Kód: D3</p>" + ROWS, ""),
        ("<div id='app'></div>", json_ld(product())),
        ("<p>Vyprodáno</p>" + tiles(), json_ld(product())),
    ],
)
def test_products(body, head):
    assert classify(shop_page(body, head=head)) == "product"


@pytest.mark.parametrize(
    ("body", "head"),
    [
        (tiles(), ""),
        (tiles(2, BUY), ""),
        (tiles(12, f"<p>Skladem</p><p>Kód: B2</p>{BUY}"), '<meta property="og:type" content="product.group">'),
        ('<p>Cena <span class="price">190 Kč</span> – <span class="price">990 Kč</span></p><p>Řadit</p>' + tiles(), ""),
        ("<p>Řadit podle</p>" + tiles(), json_ld(product(name="Konvice", offer={"@type": "AggregateOffer"}))),
        (tiles(), json_ld(*(product(name=f"Konvice Bublava {n}") for n in range(1, 5)))),
        ("<p>Řadit: Nejlevnější</p>" + tiles(1, BUY), ""),
    ],
)
def test_listings(body, head):
    assert kind("Konvice", body, head=head) == "listing"


@pytest.mark.parametrize(
    ("body", "head"),
    [
        ('<p class="price">250 Kč</p><button>Koupit</button>', json_ld(CONCERT)),
        ('<p>12. 3. 2031 ve 20:00, Brno</p><p>Vstupné: <b class="price">250 Kč</b></p><a href="/v">Koupit</a>', ""),
        ("<p>Koncert se koná 12. března 2031 od 20:00 v sokolovně.</p>", ""),
    ],
)
def test_events(body, head):
    assert kind("Trio Lomoz", body, head=head) == "event"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("Nákupní košík", f"<p>Cena celkem</p>{PRICE}<button>Objednat</button>"),
        ("Jak doručujeme", '<table><tr><td>Kurýr<td class="price">99 Kč<tr><td>Pošta<td class="price">89 Kč</table>'),
        ("Kontakt", "<p>IČO: 12345678</p><p>Telefon: 123 456 789</p><p>Město: Brno</p>"),
        ("Jak vybrat mlýnek", "<p>12. 3. 2031</p><p>Dobrý mlýnek pořídíte i za 890 Kč, když víte, co hledat.</p>"),
        ("", ""),
    ],
)
def test_other_pages(name, body):
    assert kind(name, body) == "other"
