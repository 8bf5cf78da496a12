"""A picture is pointed at, for its address or for what it says."""

import pytest

from shopcrawl.extraction.rules import LearnError
from shopcrawl.extraction.rules.picture_drafts import value_of
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.pointing import clicked_picture

GALLERY = """<img src="/logo.png"><div class="gallery"><div class="stage">{}<div id="here"></div></div>
<div class="thumbs"><img src="/t/1.jpg"><img src="/t/2.jpg"></div></div><p>Mixér na ovoce."""
ROW = '<table><tr><th>Síť <i title="Nápověda"></i><td>{}<tr><th>NFC<td><i class="icon-check"></i></table>'


def point(school, body, key):
    page, parameter = school.page(body), school.course.site.catalog.parameters(None)[key]
    node = clicked_picture(page, next(each for each in page.visible.nodes if each.get("id") == "here"), parameter)
    lesson = Lesson(page, key, value_of(page, node, parameter), picture=node)
    return school.course.teach(lesson, lambda places: None).finding


@pytest.mark.parametrize(
    "picture",
    [
        '<img src="/big/{0}.jpg">',
        '<img class="lazyload" src="data:image/gif;base64,R0lG" data-src="/big/{0}.jpg">',
        '<img src="/s/{0}.jpg" srcset="/w_300,h_200/{0}.jpg 300w, /big/{0}.jpg 1200w,/m/{0}.jpg 600w">',
        '<picture><source srcset="/m/{0}.jpg 1x, /big/{0}.jpg 2x"><img src="/s/{0}.jpg"></picture>',
        '<a href="/big/{0}.jpg"><img src="/s/{0}.jpg"></a>',
    ],
)
def test_the_offers_picture_is_taken_in_its_largest_size(school, picture):
    assert point(school, GALLERY.format(picture.format("a")), "image").text == "https://shop.example/big/a.jpg"

    assert school.gives(GALLERY.format(picture.format("b")), "image") == ("https://shop.example/big/b.jpg", "accepted")
    assert school.gives(GALLERY.format('<img src="/no-image.png">'), "image") is None


@pytest.mark.parametrize(
    "badge",
    [
        '<img class="product-badge" src="/sale.png">',
        '<span class="flags"><img src="/sale.png"></span>',
        '<img src="/sale.png" width="40">',
    ],
)
@pytest.mark.parametrize("taught_beside_one", [False, True])
def test_a_badge_in_the_gallery_is_not_the_photo(school, badge, taught_beside_one):
    school.type(GALLERY.format(badge * taught_beside_one + '<img src="/a.jpg">'), "image", "a.jpg")

    beside = GALLERY.format(f'{badge}<img src="/b.jpg">')
    assert school.gives(beside, "image") == ("https://shop.example/b.jpg", "accepted")
    assert school.gives(GALLERY.format(badge), "image") is None


def test_a_first_picture_is_doubted_where_only_a_later_one_has_the_products_name(school):
    school.type(GALLERY.format('<img src="/a.jpg" alt="Vír">'), "image", "a.jpg")

    beside = GALLERY.format('<img src="/x.png" alt="Novinka"><img src="/b.jpg" alt="Vír">')
    assert school.gives(beside, "image")[1] == "review"


def test_a_picture_is_typed_by_any_of_its_addresses(school):
    body = GALLERY.format('<a href="/big/a.jpg"><img src="/s/a.jpg"></a>')

    assert school.type(body, "image", "/s/a.jpg").text == "https://shop.example/big/a.jpg"
    with pytest.raises(LearnError, match="no picture on the page"):
        school.type(body, "image", "b.jpg")
    with pytest.raises(LearnError, match="first large one"):
        school.type(body, "image", "/t/2.jpg")


@pytest.mark.parametrize(
    "form",
    [
        ROW.format('<img id="here" src="/e.svg" alt="{}">'),
        '<p>Třída: <img id="here" title="{}"></p>',
        '<div class="badges"><img alt="Doprava zdarma"><img id="here" alt="Energetická třída {}"></div>',
        '<div class="label"><img id="here" alt="{}"></div>',
    ],
)
def test_a_pictures_caption_is_a_value(school, form):
    assert point(school, form.format("A"), "energy").text == "A"

    assert school.gives(form.format("C"), "energy") == ("C", "accepted")
    assert school.gives('<div class="label badges"><img alt="Doprava zdarma"></div>', "energy") is None


@pytest.mark.parametrize(
    "form",
    [
        ROW.format('<i id="here" class="icon-{}"></i>'),
        '<ul><li><i class="icon-check"></i> NFC<li><i id="here" class="icon-{}"></i> Síť<li><i class="ok"></i> GPS',
    ],
)
def test_a_tick_teaches_a_cross(school, form):
    assert point(school, form.format("check"), "wifi").value == "yes"

    assert school.gives(form.format("cross"), "wifi") == ("Ne", "accepted")


def test_a_caption_can_be_typed(school):
    school.type(ROW.format('<img alt="B">'), "energy", "B")

    assert school.gives(ROW.format('<img alt="D">'), "energy") == ("D", "accepted")
