from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import Page
from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import PageError
from shopcrawl.extraction.page.address import clean_url, joined_url, registrable_domain
from shopcrawl.extraction.page.links import breadcrumbs, canonical, links

URL = "https://shop.example/a/b"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>1&nbsp;299 <b> Kč</b></p><script>x</script><p>Hmot&shy;nost", "1 299 Kč\nHmotnost"),
        ("<table><td>a<td>b</table>c<br>d", "a\nb\nc\nd"),
        ("<p>1<b>,2</b><!-- x --> kg, 12<sup>90</sup> m<sup>2</sup>", "1,2 kg, 12 90 m2"),
        ("<title>t</title><main>in</main></body></html><p>after", "in\nafter"),
        ("", ""),
    ],
)
def test_visible_text(html, text):
    assert Page(html, URL).visible.text == text


@given(st.lists(st.sampled_from(["<div>", "</div>", "<b>", "</b>", "<table>", "<td>", "<br>", " ", "a", "č", "\0"])))
def test_every_span_lies_within_its_parents_and_has_no_edge_space(pieces):
    visible = Page("".join(pieces), URL).visible
    for node in visible.nodes[1:]:
        assert visible.of(node) == visible.of(node).strip()
        assert node.is_empty or node.parent.start <= node.start < node.end <= node.parent.end
    assert len(visible.folded) == len(visible.text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250"])
def test_bytes_with_no_declared_encoding(encoding):
    text = "Příliš těžký fotoaparát stojí 1 299 Kč a váží čtyři kila."
    assert Page(f"<p>{text}".encode(encoding), URL).visible.text == text


def test_nesting_that_the_parser_would_cut_is_refused():
    with pytest.raises(PageError, match="nests"):
        _ = Page("<div>" * 2500 + "x", URL).visible


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ('<html lang="de-AT"><p>se pro jsou', "de"),
        ("<p>zboží se hodí pro děti nebo dospělé", "cs"),
        ("<p>1.250 kg", None),
        ('<html lang="en"><p>' + "zboží se hodí pro děti " * 10, None),
    ],
)
def test_language(html, language):
    assert Page(html, URL).language == language


def test_links_are_resolved_cleaned_and_given_once():
    page = Page(
        '<base href="/x/"><link rel="canonical" href="p?utm_medium=y"><a href="c#top">1</a><a href=" c ">2</a>'
        '<a href="//Shop.Example:443/ž?b=1&gclid=2">3</a><a href="tel:1">4</a>',
        URL,
    )
    assert links(page) == ["https://shop.example/x/c", "https://shop.example/%C5%BE?b=1"]
    assert canonical(page) == "https://shop.example/x/p"


def test_breadcrumbs():
    page = Page('<p class="Breadcrumb"><a>Úvod</a> › <a>Foto / video</a> › Kompakty › Mini</p>', URL)
    assert breadcrumbs(page) == ["Úvod", "Foto / video", "Kompakty", "Mini"]


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("www.alza.cz", "alza.cz"),
        ("shop.co.uk", "shop.co.uk"),
        ("www.foto.example", "foto.example"),
        ("localhost", "localhost"),
        ("127.0.0.1", "127.0.0.1"),
    ],
)
def test_document_class(host, domain):
    assert registrable_domain(host) == domain


@given(st.text("ab/?&=%#ž .", max_size=20))
def test_cleaning_an_address_twice_changes_nothing(rest):
    url = clean_url(f"https://shop.example/{rest}")
    assert clean_url(url) == url


@given(
    st.sampled_from(["", "https://Shop.example", "http://a.example:80", "http://a.example.:81", "https://a:b", "//b"]),
    st.lists(st.sampled_from([*"//?&=.,+~_-aB1 %;:#", "..", "%2e", "utm_id=1", "sid=0123456789abcdef", "č"])),
)
def test_a_link_is_joined_as_the_standard_library_joins_it(origin, pieces):
    base, href = "https://shop.example/a/b?c", f"{origin}/{''.join(pieces)}"
    try:
        expected = clean_url(urljoin(base, href))
    except ValueError:
        expected = None

    assert joined_url(base, href) == expected


@pytest.mark.parametrize(
    ("href", "url"), [("#top", "https://shop.example/a/b?c"), ("javascript:go('/x')", None), ("tel:+420", None)]
)
def test_links_that_lead_to_no_other_page(href, url):
    assert joined_url("https://shop.example/a/b?c&utm_id=1", href) == url


@given(st.lists(st.sampled_from(["<div>", "</div>", "<a href=/x>", "</a>", "<p>", "<img>", "<svg><a/></svg>", "x "])))
def test_descendants_and_tags_in_a_box_are_those_of_the_tree(pieces):
    visible = Page("".join(pieces), URL).visible

    def below(node):
        return [node, *(each for child in node.children for each in below(child))]

    for node in visible.nodes:
        assert list(node.subtree()) == below(node)
        assert visible.inside("a", node, 4) == [each for each in below(node)[:4] if each.tag == "a"]
        links = [each for each in visible.tagged("a") if node.start <= each.start < node.end]
        assert visible.starting("a", node.start, node.end) == links


@given(st.text(min_size=1, max_size=80))
def test_a_long_text_is_folded_as_its_parts_are(text):
    assert fold(text * 2_000) == fold(text) * 2_000


@pytest.mark.parametrize(
    ("title", "body", "name"),
    [
        ("Orbin 8 | Tabletárna", '<h1><a href="/">Tabletárna</a></h1><h2>Orbin 8</h2><p>Lehký.</p>', "Orbin 8"),
        ("Orbin 8 | Tabletárna", "<h1>Tabletárna</h1><h2>Orbin 8</h2><p>Lehký.</p>", "Orbin 8"),
        ("Orbin 8", '<h1 class="logo">Tabletárna</h1><p>Lehký.</p>', "Orbin 8"),
        (
            "Akce | Městská knihovna Lhota",
            f"<h1>Akce</h1><p>{'Čtení. ' * 30}</p><h2>Městská knihovna Lhota</h2>",
            "Akce",
        ),
    ],
)
def test_the_name_of_the_site_does_not_name_the_page(title, body, name):
    assert Page(f"<title>{title}</title>{body}", "https://tabletarna.example/a").name == name
