import pytest

from shopcrawl.base.errors import FileError
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.workspace import Workspace
from tests.operating import product


@pytest.fixture
def load(operator):
    def write_and_load(text):
        operator.write("rules/shop.example.yaml", f"start_urls: [https://www.shop.example/]\n{text}")
        return Workspace(operator.root).site("shop.example")

    return write_and_load


def read(site, html, path="/a"):
    return read_page(site, site.page(html, f"https://www.shop.example{path}"))


def test_rules_are_inherited_and_a_subcategory_overrides_one(load):
    site = load("""
categories:
  - {url: /foto/, category: cameras}
  - {breadcrumb: kompakty, category: compacts}
rules:
  weight:
    - label: Hmotnost
    - {label: Váha těla, category: compacts}
  resolution: {label: Rozlišení}
""")
    rows = {"Hmotnost": "1 kg", "Váha_těla": "200 g", "Rozlišení": "20 Mpx"}
    trail = '<nav class="breadcrumbs"><a>Foto</a><a>Kompakty</a></nav>'

    def texts(reading):
        return reading.category, *(
            reading.values[key][0].text for key in ("weight", "resolution") if key in reading.values
        )

    assert texts(read(site, product("A", **rows))) == (None, "1 kg")
    assert texts(read(site, product("A", **rows), "/foto/a")) == ("cameras", "1 kg", "20 Mpx")
    assert texts(read(site, product("A", trail, **rows), "/foto/a")) == ("compacts", "200 g", "20 Mpx")


@pytest.mark.parametrize("step", ["Malé\u00a0fotoaparáty", "Male\u0301  fotoapara\u0301ty"])
def test_a_breadcrumb_may_be_pasted_from_the_page(load, step):
    site = load(f"categories:\n  - {{breadcrumb: {step}, category: compacts}}")
    trail = '<nav class="breadcrumbs"><a>Foto</a><a>Malé&nbsp;fotoaparáty</a></nav>'

    assert read(site, product("A", trail)).category == "compacts"


def test_a_label_rule_makes_a_product_page_and_a_headline_does_not(load):
    site = load("skip: /blog/\nrules:\n  weight: {label: Hmotnost}\n  name: {element: h1}")

    assert read(site, product("A", Hmotnost="1 kg")).kind == "product"
    assert read(site, product("A", Hmotnost="1 kg"), "/blog/a").values == {}
    assert read(site, "<h1>Kontakt</h1>").values == {}


@pytest.mark.parametrize(
    "rule",
    [
        "{css: .w, regex: 'váží (.+) a'}",
        "{css: '.w::attr(data-weight)'}",
        "{xpath: 'string(//p/@data-weight)'}",
        "{xpath: '//table/tbody/tr/td'}",
        "{css: script, regex: '\\d+ g'}",
    ],
)
def test_css_and_xpath_rules(load, rule):
    html = '<p class="w" data-weight="1,2 kg">Tělo váží <b>1,2</b> kg a měří 5 cm</p><table><td>1200 g</table>'
    (finding,) = read(load(f"rules:\n  weight: {rule}"), html + "<script>w = '1200 g'</script>").values["weight"]
    assert (finding.numbers, finding.status) == ((1200,), "accepted")


def test_a_value_of_the_wrong_dimension_is_refused(load):
    site = load("products: /a\nrules:\n  weight: {label: Hmotnost}")
    assert "weight" not in read(site, product("A", Hmotnost="12 cm")).values


def test_a_subdomain_with_its_own_file_is_another_site(load, operator):
    operator.write("rules/b.shop.example.yaml", "start_urls: https://b.shop.example/")
    site = load("")

    assert Workspace(operator.root).domain_of("https://www.b.shop.example/") == "b.shop.example"
    hosts = ["shop.example", "a.shop.example", "b.shop.example", "myshop.example", "shop.example:81"]
    assert [host for host in hosts if site.holds(f"https://{host}/")] == hosts[:2]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("folow: x", 2, "did you mean 'follow'"),
        ("sitemaps:\n  - https://other.example/s.xml", 3, "is not on shop.example"),
        ("language: klingon", 2, "not one of"),
        ("pace: {delay: -1}", 2, "greater than"),
        ("mirror: nowhere", 2, "no folder"),
        ("categories:\n  - {url: x, category: camera}", 3, "did you mean 'cameras'"),
        ("rules:\n  weight:\n    - label: A\n    - label: B\n      path: up up", 6, "not a path"),
        ("rules:\n  weight:\n    css: 'p['", 4, "not a valid selector"),
        ("rules:\n  weight:\n    xpath: '//p['", 4, "not a valid selector"),
        ("rules:\n  weight: {css: p, regex: '('}", 3, "not a regular expression"),
        ("rules:\n  weight: {css: p, label: A}", 3, "one of"),
    ],
)
def test_a_fault_is_named_with_its_line(load, text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        load(text)
    assert caught.value.line == line
