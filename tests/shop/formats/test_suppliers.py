"""Suppliers' feeds in each format, read as far as their entries' values."""

import gzip
import io
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from shopcrawl.base.errors import InputError
from shopcrawl.crawl.feeds.inventory import Inventory
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.sites.entries import EntryPage, entry_html, read_entry
from shopcrawl.extraction.sites.feed import Feed, entry_key, entry_url
from shopcrawl.shop.formats.suppliers import Faults, entries_in, opened, proposal_for
from shopcrawl.workspace import Workspace

EAN = "8590000000015"
GOOGLE = (
    f"<g:id>A1</g:id><title>Pila</title><g:gtin>{EAN}</g:gtin><g:product_weight>1.125 kg</g:product_weight>"
    "<g:product_detail><g:attribute_name>Šířka</g:attribute_name><g:attribute_value>12 cm</g:attribute_value>"
    "</g:product_detail><g:product_detail><g:section_name>Balení</g:section_name>"
    "<g:attribute_name>Výška</g:attribute_name><g:attribute_value>1 m</g:attribute_value></g:product_detail>"
)
FEATURES = (
    "<FEATURE><FNAME>Gewicht</FNAME><FVALUE>1125</FVALUE><FUNIT>GRM</FUNIT></FEATURE>"
    "<FEATURE><FNAME>Breite</FNAME><FVALUE>120.0</FVALUE><FUNIT>mm</FUNIT></FEATURE>"
)
BMECAT = (
    '<!DOCTYPE BMECAT SYSTEM "bmecat.dtd" [<!ENTITY % USERDEFINES "(UDX.A?)">]><BMECAT><T_NEW_CATALOG><ARTICLE>'
    f"<SUPPLIER_AID>A1</SUPPLIER_AID><ARTICLE_DETAILS><DESCRIPTION_SHORT>Pila</DESCRIPTION_SHORT><EAN>{EAN}</EAN>"
    f"</ARTICLE_DETAILS><ARTICLE_FEATURES>{FEATURES}</ARTICLE_FEATURES></ARTICLE></T_NEW_CATALOG></BMECAT>"
)
TABLE = [["Ceník 2026"], ["Kód", "Název", "EAN", "Hmotnost (kg)", "Šířka"], ["A1", "Pila", EAN, 1.125, "12 cm"]]


def workbook(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


FEEDS = {
    "rss": f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>X</title><item>{GOOGLE}</item></channel></rss>',
    "atom": f'<feed xmlns:g="http://base.google.com/ns/1.0"><entry>{GOOGLE}</entry></feed>',
    "bmecat 1.2": BMECAT,
    "bmecat 2005": BMECAT.replace("ARTICLE", "PRODUCT").replace("_AID", "_PID").replace("EAN", "INTERNATIONAL_PID"),
    "shoptet": "<SHOP><SHOPITEM><NAME>Pila</NAME><TEXT_PROPERTIES><TEXT_PROPERTY><NAME>Šířka</NAME><VALUE>12 cm</VALUE>"
    f"</TEXT_PROPERTY></TEXT_PROPERTIES><VARIANTS><VARIANT><CODE>A1</CODE><EAN>{EAN}</EAN>"
    "<PURCHASE_PRICE>50</PURCHASE_PRICE><WEIGHT>1.125</WEIGHT></VARIANT></VARIANTS></SHOPITEM></SHOP>",
    "csv": gzip.compress(f"Ceník 2026\nKód;Název;EAN;Hmotnost (g);Šířka\nA1;Pila;{EAN};1125;12 cm\n".encode("cp1250")),
    "xlsx": workbook(TABLE),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "feed").write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def entries(path, **options):
    faults = Faults()
    with opened(path) as plain:
        return dict(entries_in(plain, Feed(path="feed", **options), faults)), faults


@pytest.mark.parametrize("language", [None, "cs", "en"])
@pytest.mark.parametrize("format", FEEDS)
def test_every_format_gives_the_same_values(saved, tmp_path, format, language):
    (workspace := Workspace(tmp_path)).create()
    workspace.site_path("a.feed").write_text(f"feed: {{path: feed}}\nlanguage: {language or ''}\n")
    found, faults = entries(saved(FEEDS[format]))
    with tempfile.TemporaryFile() as spool:
        inventory = Inventory(spool, faults, language)
        inventory.add("A1", found["A1"])
        [(key, html)] = inventory.pages()

    site = workspace.site("a.feed")
    values = read_entry(site, site.page(html, entry_url("a.feed", key))).values

    sure = {key: best.value or best.numbers[0] for key, (best, *_) in values.items() if best.status == "accepted"}
    assert sure == {"name": "Pila", "sku": "A1", "gtin": EAN, "weight": 1125, "width": 120}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("Service unavailable", "no row is a header"),
        ('{"error": 401}', "JSON"),
        ("<error>No key</error>", "the root is <error>"),
        (BMECAT.replace("T_NEW_CATALOG", "T_UPDATE_PRODUCTS"), "only changes"),
        (BMECAT.replace("% USERDEFINES", "word"), "entities are not read"),
        (BMECAT.replace("Pila", "Pila&nbsp;2"), "entities are not read"),
        (FEEDS["csv"][:-10], "cut off or damaged"),
        (gzip.compress(b" " * 21_000_000), "unpacks to more than 20 MB"),
        ("Kód;Název;Cena\nA1;Pila;10\nA2;Pi", "row 3: the file stops in the middle"),
        ('Kód;Název;Cena\nA1;Pila;10\nA2;"Pi', "row 3: the file stops in the middle"),
        (FEEDS["xlsx"][:-100], "damaged"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "bytes",
)
def test_what_is_no_whole_feed_is_refused(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        entries(saved(content))


def test_a_bad_row_costs_only_itself(saved):
    rows = ["A1;Pila;1", 'A2;"Pila;2', "A3;Pila;3", 'A4;Pila 12";4', "A5;Pi;la;5", ";Pila;6", "Sekery;;", "A8;Pila;8"]
    found, faults = entries(saved("\n".join(["Kód;Název;Cena", *rows, "A9;Pila;9", "Celkem;;38"])))
    assert list(found) == ["A1", "A3", "A4", "A8", "A9"]
    assert [note.split(": ")[1] for note in faults.notes] == ["row 3", "row 6", "row 7", "row 8"]
    assert {"A2", "A5"} <= faults.mentioned


def test_an_ean_stands_in_for_a_missing_code(saved):
    found, _ = entries(saved(f"EAN,Barva\n{EAN},černá\n"))
    assert (found[EAN].code, found[EAN].attributes[0].values) == ("", ("černá",))


@pytest.mark.parametrize(
    ("header", "row", "columns", "brand"),
    [
        ("", "Sekera S{n} štípací;Zorvex 1224{n};1224{n};{n}90;", ("name", "skip", "mpn", "price", "skip"), "Zorvex"),
        ("", "9002{n};{ean};Pila P{n};{n}68,50;21", ("code", "gtin", "name", "price", "skip"), None),
        ("Art.;Text;Gewicht;Cost\n", "K-{n};Säge S{n};{n}kg;{n}0", ("code", "name", "Gewicht", "skip"), None),
    ],
)
def test_columns_are_proposed_from_their_content(saved, header, row, columns, brand):
    eans = ["8590000000015", "8590000000022", "8590000000039", "8590000000046"]
    path = saved(header + "".join(row.format(n=n, ean=ean) + "\n" for n, ean in enumerate(eans, 1)))
    proposal = proposal_for(path, Feed(path="feed"))
    assert (proposal.columns, proposal.first_row, proposal.brand) == (columns, 1 + bool(header), brand)
    assert len(entries(path, columns=columns, first_row=proposal.first_row)[0]) == 4


TEXT = st.text("<>&\"'/;#%ž \n1ab", min_size=1)


@given(TEXT, TEXT, TEXT)
def test_any_text_survives_the_snapshot_as_text(code, label, value):
    row = Row(label, value, (code,))
    page = EntryPage(entry_html({"name": value, "code": code}, [row], None), entry_url("a.feed", code))
    assert (entry_key(page.url), page.field("code"), page.name, page.once(find_rows)) == (code, code, value, [row])
    assert {each.tag for each in page.root.find("body").iter()} == {"body", "h1", "table", "tbody", "tr", "th", "td"}


def test_terms_of_trade_are_not_kept_under_any_of_their_names(saved):
    head = "Kód;Název;Moc;VO cena bez DPH;Nákup;Rabat %;EK-Preis;NC (Kč);Partner;Oceněn"
    found, faults = entries(saved(f"{head}\nA1;Pila;900 W;51;52;53;54;55;1 056,- Kč;ano\n"))
    with tempfile.TemporaryFile() as spool:
        inventory = Inventory(spool, faults, "cs")
        inventory.add("A1", found["A1"])
        [(key, html)] = inventory.pages()
    assert [row.label for row in EntryPage(html, entry_url("a.feed", key)).once(find_rows)] == ["Moc", "Oceněn"]
