import json

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.markup import Markup, element_of, text_of


def markup(html):
    return Page(html, "https://obchod.example/").once(Markup)


def block(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def test_references_are_resolved_across_blocks():
    product = {"@type": "http://schema.org/Product", "@id": "#p", "offers": [{"@id": "#o"}]}
    rest = [{"@type": "Offer", "@id": "#o", "itemOffered": {"@id": "#p"}}, {"@id": "#p", "name": {"@value": "Mlýnek"}}]
    (found,) = markup(block(product) + block({"@graph": rest})).things("Product")
    assert found["name"] == "Mlýnek"
    assert found["offers"][0]["itemOffered"] is found


def test_different_things_with_one_id_stay_apart():
    things = [{"@type": "Product", "@id": "/", "name": name} for name in "AB"]
    assert [thing["name"] for thing in markup(block(things)).things()] == ["A", "B"]


def test_a_broken_block_does_not_spoil_the_others():
    broken = f'<script type="application/ld+json">{"[" * 5_000}</script>'
    assert len(markup(broken + block({"@type": "Event"})).things("Event", "Product")) == 1


def test_microdata():
    found = markup("""<div itemscope itemtype="https://schema.org/Product" itemref="code">
        <h1 itemprop="name">Mlýnek <b>300</b></h1><img itemprop="image" src="a.jpg"><img itemprop="image" src="b.jpg">
        <p itemprop="brand" itemscope><a itemprop="name" href="/d">Drtivka</a></p>
        <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><b itemprop="price" content="890">x</b></p>
        </div><p id="code"><b itemprop="sku">D3</b></p>""")
    (product,) = found.things("Product")
    assert [text_of(product[key]) for key in ("name", "brand", "sku")] == ["Mlýnek 300", "Drtivka", "D3"]
    assert (product["image"], product["offers"]["price"]) == (["a.jpg", "b.jpg"], "890")
    assert element_of(product["name"]).tag == "h1"


def test_rdfa():
    (event,) = markup('<p typeof="schema:Event"><time property="startDate" datetime="2031-03-12"></time></p>').things()
    assert (event["@type"], event["startDate"]) == (["Event"], "2031-03-12")


def test_meta_tags():
    tags = '<meta property="OG:Title" content=" A  b"><meta property="og:title" content="c"><meta name="x" content="">'
    assert markup(tags).meta == {"og:title": "A b"}


def test_text_is_unescaped_but_addresses_keep_their_parameters():
    assert text_of(["", "A &amp;amp; B"]) == "A & B"
    assert text_of("/?a=1&copy=2") == "/?a=1&copy=2"
