import pytest

from tests.extraction.products.shop_pages import NAME, json_ld, offer_of, product

STORY = "Umele kávu, mák i koření během několika sekund."


@pytest.mark.parametrize(
    "heading",
    [
        f'<h1><a href="/">Kuchyňka</a></h1><h1>{NAME}</h1>',
        f'<h1 class="logo">Kuchyňka</h1><h2>{NAME}</h2>',
        f"<h1>Mlýnky na kávu</h1><h2>{NAME}</h2>",
        f'<h1>{NAME} <span class="flag">Novinka</span></h1>',
        f"<h1>{NAME}<small>Kód: D3</small></h1>",
        "<h1><span>Mlýnek</span> <span>Drtivka</span>\n300</h1>",
        f"<font size=5><b>{NAME}</b></font><br>",
    ],
)
def test_name(heading):
    assert offer_of('<p class="price">890 Kč</p>', heading=heading).name == NAME


def test_the_name_opens_the_title():
    heading = "<h2>Tůň</h2><h3>od Jany Bílé Vodičkové</h3>"
    assert offer_of("", heading=heading, title="Tůň od Jany Bílé Vodičkové | Knihy").name == "Tůň"


def test_a_name_only_in_the_markup_is_unescaped():
    head = json_ld(product(name="Mlýnek Drtivka 300 &amp;quot;Duo&amp;quot;"))
    assert offer_of("", heading="", head=head).name == 'Mlýnek Drtivka 300 "Duo"'


@pytest.mark.parametrize(
    ("body", "head"),
    [
        ("", json_ld(product(description=f"&lt;p&gt;{STORY}&lt;/p&gt;<style>p {{}}</style>"))),
        (f"<h2>Popis</h2><p>{STORY}</p><h2>Parametry</h2><p>Barva: bílá</p>", ""),
        (f'<div class="product-description">{STORY}</div>', ""),
        ("", f'<meta name="description" content="{STORY}">'),
    ],
)
def test_description_is_plain_text(body, head):
    assert offer_of(body, head=head).description == STORY


@pytest.mark.parametrize(
    ("body", "head"),
    [
        ("", json_ld(product(image=["/foto/d3.jpg", "/foto/d3b.jpg"]))),
        ("", json_ld(product(image={"@type": "ImageObject", "url": "//obchod.example/foto/d3.jpg"}))),
        ("", '<meta property="og:image" content="foto/d3.jpg">'),
        (f'<img src="data:," data-src="/foto/d3.jpg" alt="{NAME}">', '<meta property="og:image" content="/logo.png">'),
    ],
)
def test_image_is_an_absolute_address(body, head):
    assert offer_of(body, head=head).image == "https://obchod.example/foto/d3.jpg"


def test_an_image_is_a_web_address():
    assert offer_of("", head=json_ld(product(image="javascript:alert(1)"))).image is None
