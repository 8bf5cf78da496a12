from dataclasses import replace
from decimal import Decimal

import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from tests.shop.formats.samples import WOOCOMMERCE, read, read_content, values

HEADER = "Kód;Název;EAN;Výrobce;Kód výrobce;Kategorie;URL;Cena;Hmotnost (g);Barva"
ROWS = [
    '007;"Žehlička ""Šíp"", 2 m";4006381333931;Párovka;PX-1;Žehličky;https://a.example/x;"799,50";"1,5";černá | bílá',
    "B;Čajník;;;;;;;;",
]
CLEAN = "\n".join([HEADER, *ROWS, ""])
PRODUCTS = [
    ShopProduct(
        "007",
        'Žehlička "Šíp", 2 m',
        "4006381333931",
        "Párovka",
        "PX-1",
        "Žehličky",
        ("https://a.example/x",),
        (Attribute("Hmotnost (g)", ("1,5",)), Attribute("Barva", ("černá", "bílá"))),
        {"price": "799,50"},
    ),
    ShopProduct("B", "Čajník"),
]
ENGLISH = "sku;Product name;GTIN;BRAND;mpn;Category;source_url;Price;Hmotnost (g);Barva"
FORMS = {
    "clean": CLEAN,
    "commas": CLEAN.replace(";", ","),
    "tabs": CLEAN.replace(";", "\t"),
    "declared": "sep=;\r\n" + CLEAN,
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "title": '"Ceník, leden;;\nKód;export 5\n;;;\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n;;;;\n"),
    "empty columns": "".join(f";{line};;\n" for line in [HEADER, *ROWS]),
    "closing separators": "\n".join([HEADER, *(f"{row};" for row in ROWS)]),
    "short rows": CLEAN.replace(";;;;;;;;", ""),
    "spaces": CLEAN.replace(";", "; ").replace("B;", " B\xa0;"),
    "header again": "\n".join([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "capitals": CLEAN.replace("Kód;Název", "KOD:;NÁZEV *"),
    "english": CLEAN.replace(HEADER, ENGLISH),
    "kept as text": CLEAN.replace("007", '="007"').replace("4006381333931", "'4006381333931"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, form):
    for encoding in ("utf-8", "utf-8-sig", "cp1250", "iso8859-2", "utf-16"):
        products, warnings = read_content(tmp_path, FORMS[form], encoding)
        assert ([replace(product, place=None) for product in products], warnings) == (PRODUCTS, [])


@pytest.mark.parametrize(
    ("ean", "gtin", "cause"),
    [
        ("8,59E+12", None, "rounded by a spreadsheet"),
        ("8590000000008", "8590000000008", None),
        ("8594600000000", None, "rounded by a spreadsheet"),
        ("4006381333932", None, "wrong check digit"),
        ("4006381333931, 96385074", None, "not one number"),
        ("36000291452", "036000291452", "lost a leading zero"),
        ("4 006381 333931", "4006381333931", None),
        ("4006381333931,00", "4006381333931", None),
        ("4.006.381.333.931", "4006381333931", None),
        ("4,006E+12", None, "rounded by a spreadsheet"),
        ("-", None, None),
    ],
)
def test_a_damaged_ean_is_reported_with_its_row(tmp_path, ean, gtin, cause):
    (_, product), warnings = read_content(tmp_path, f'Ceník\nkód;ean;název\nA;;"dva\nřádky"\nB;{ean};x\n')
    assert product.gtin == gtin
    assert [warning.startswith("row 4: ") and cause in warning for warning in warnings] == [True] * bool(cause)


def test_values_that_a_spreadsheet_has_destroyed_are_left_blank(tmp_path):
    (product,), warnings = read_content(tmp_path, "kód;mpn;Objem;Délka;Váha;Napětí\nA;1,2E+11;01.V;pro.50;#N/A;12 V\n")
    assert (product.mpn, values(product), len(warnings)) == (None, {"Napětí": ("12 V",)}, 4)


def test_source_addresses_come_from_several_cells_and_the_shops_own_is_none(tmp_path):
    cell = "a.example/1,2;https://b.example/x , https://muj.example/a\nwww.c.example nic"
    (product,), warnings = read_content(
        tmp_path, f'kód;URL;Zdroj 1;Zdroj 2\nA;https://muj.example/a;"{cell}";https://d.example/\n'
    )
    assert product.urls == (
        "https://a.example/1,2",
        "https://b.example/x",
        "https://www.c.example/",
        "https://d.example/",
    )
    assert product.fields == {"url": "https://muj.example/a"}
    assert warnings == ["row 2: left out: 'nic' is no web address"]


def test_a_weaker_header_yields_and_private_columns_are_no_parameters(tmp_path):
    (product,), warnings = read_content(
        tmp_path, "ID;Kód;Výrobce;Značka;Nákupní cena;parametr: Sklad;Typ\n1;A;Bublona a.s.;Bublona;5;suchý;varná\n"
    )
    assert (product.code, product.brand) == ("A", "Bublona")
    assert values(product) == {"Výrobce": ("Bublona a.s.",), "Sklad": ("suchý",), "Typ": ("varná",)}
    assert "Nákupní cena, ID" in warnings[0]


def test_a_table_may_have_a_row_for_each_parameter(tmp_path):
    products, _ = read_content(tmp_path, "kód;parametr;hodnota\nA;Objem;1,5 l\nA;Barva;černá\nA;Barva;bílá\nB;Objem;\n")
    assert list(map(values, products)) == [{"Objem": ("1,5 l",), "Barva": ("černá", "bílá")}, {}]


def test_a_row_of_units_under_the_header_is_no_product(tmp_path):
    products, warnings = read_content(tmp_path, "kód;název;cena\n-;-;Kč\nA;x;1\n")
    assert ([product.code for product in products], [each[:14] for each in warnings]) == (["A"], ["row 2: skipped"])


def test_repeats_headings_and_totals_are_skipped_with_a_warning(tmp_path):
    products, warnings = read_content(tmp_path, "název;kód;cena\nKonvice;;\nx;A;1\nx;A;1\nCelkem;;2\n")
    assert [product.code for product in products] == ["A"]
    assert [warning[:14] for warning in warnings] == [f"row {number}: skipped" for number in (2, 4, 5)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("kód;název\n", "no products"),
        ("název;ean\nx;1\n", "column for the code"),
        ("kód;název\nA;x\nA;y\n", "row 3: row 2 has the code 'A' too"),
        ("kód;název;cena\n;x;1\n", "row 2: the product has no code in 'kód'"),
        ("kód;název\n1,23457E+11;x\n", "row 2: a spreadsheet has rounded the code"),
        ("kód,váha\nA,1,5 kg\n", "row 2: '5 kg' is in column 3, which has no header"),
        ("kód,váha,barva\nA,1,černá\nB,1,5 kg,\n", "row 3: .* more cells than the header"),
        ('kód;název\nA;"x\nB;y\n', "row 2: a quote is misplaced"),
        ('kód;název;cena\nA;"x;1\nB;displej 15";2\n', "row 2: a quote is not closed"),
        ("kód;SKU\nA;A\nB;C\n", "row 3: the columns 'kód' and 'SKU' both give the code"),
        (f"kód\n{'x' * 256}\n", "up to 255 characters"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        ("code;name\nA;černá\n".encode() + b"B;\xc4", "may be damaged"),
        (b"PK\x03\x04", "no XLSX workbook"),
        ('{"code": "A"}\n{"code": ', ":2: each line must be one whole JSON object"),
        ('[\n{"code": "A"}]', "a JSON array"),
        ('{"code": "A"}'.encode("utf-16"), ":1: .* in UTF-8"),
        ('{"code": "A", "ean": "1"}', ":1: ean: "),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_file_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_content(tmp_path, content)


def test_a_charset_named_in_a_description_is_not_believed(tmp_path):
    (product,), _ = read_content(tmp_path, "code;name;description\nA;Léto;<meta charset=windows-1250>\n")
    assert product.name == "Léto"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nic\.csv: No such file"):
        read(tmp_path / "nic.csv")


CZECH = {
    "ID,Type,SKU": "ID,Typ,Katalogové číslo",
    'Name,Published,"Is featured?","Tax status",Stock': "Jméno,Publikováno,Je doporučený?,Stav daně,Sklad",
    "Parent": "Nadřazené",
    "Attribute 1 name": "Název 1 vlastnosti",
    "Attribute 1 value(s)": "Hodnota(y) 1 vlastnosti",
    "Attribute 1 visible": "Vlastnost 1 viditelná",
    "Attribute 1 global": "Globální vlastnost 1",
}


@pytest.mark.parametrize("translations", [{}, CZECH])
def test_woocommerce_export(tmp_path, translations):
    content = WOOCOMMERCE
    for english, czech in translations.items():
        content = content.replace(english, czech)
    (kettle, shirt, small), warnings = read_content(tmp_path, content)
    assert (kettle.code, kettle.gtin, kettle.category) == ("K-1", "4006381333931", "Kuchyně > Konvice")
    assert values(kettle) == {"Weight (kg)": ("1,25",), "Objem": ("1,7 l",), "Interní": ("-5",)}
    assert kettle.attributes[0].numbers == (Decimal("1.25"),)
    assert values(shirt) == {"Velikost": ("S", "M")}
    assert (small.code, values(small)) == ("id:12", {"Weight (kg)": ("0,2",), "Velikost": ("S",)})
    assert warnings == []


def test_shoptet_export(tmp_path):
    (product,), warnings = read_content(
        tmp_path,
        'code;pairCode;name;guid;url;weight;"variant:Velikost";"filteringProperty:Barva";textProperty2;stock:Brno;\n'
        'T/S;7;Triko;ab-12;https://muj.example/t;0,200;S;"černá;bílá";"Materiál;bavlna";4;\n',
        "cp1250",
    )
    assert values(product) == {
        "Hmotnost (kg)": ("0,2",),
        "Velikost": ("S",),
        "Barva": ("černá", "bílá"),
        "Materiál": ("bavlna",),
    }
    assert (product.urls, product.fields, warnings) == ((), {"shoptet.group": "7", "url": "https://muj.example/t"}, [])
