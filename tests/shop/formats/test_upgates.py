"""Upgates: its XML and CSV in, and XML out by the rules of its documentation."""

import pytest
from lxml import etree

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from tests.shop.formats.samples import read, read_content, values
from tests.shop.formats.test_export import WEIGHT, export, with_attributes


def parameters(*pairs):
    names = '<NAME language="en">x</NAME><NAME language="cz">{}</NAME>'
    one = f'<PARAMETER>{names}<VALUE language="en">y</VALUE><VALUE language="cz">{{}}</VALUE></PARAMETER>'
    return f"<PARAMETERS>{''.join(one.format(*pair) for pair in pairs)}</PARAMETERS>"


XML = f"""<PRODUCTS version="2.0"><PRODUCT><CODE>T</CODE><MANUFACTURER>Bublona</MANUFACTURER><WEIGHT>200</WEIGHT>
<DESCRIPTIONS>
  <DESCRIPTION language="en"><ACTIVE_YN>0</ACTIVE_YN><TITLE>Shirt</TITLE></DESCRIPTION>
  <DESCRIPTION language="cz"><TITLE>Triko</TITLE><URL>https://muj.example/t</URL></DESCRIPTION>
</DESCRIPTIONS>
<CATEGORIES>
  <CATEGORY><NAME>Akce</NAME><PRIMARY_YN>0</PRIMARY_YN></CATEGORY>
  <CATEGORY><NAME>Trika</NAME><PRIMARY_YN>true</PRIMARY_YN></CATEGORY>
</CATEGORIES>
<PRICES><PRICE language="cz"><PRICE_PURCHASE>120</PRICE_PURCHASE><PRICELISTS>
  <PRICELIST><PRICE_WITH_VAT>299</PRICE_WITH_VAT></PRICELIST><PRICELIST><PRICE_WITH_VAT>199</PRICE_WITH_VAT></PRICELIST>
</PRICELISTS></PRICE></PRICES>
{parameters(("Velikost", "S"), ("Velikost", "M"), ("Materiál", "bavlna"), ("Materiál", "len"))}
<VARIANTS>
  <VARIANT><CODE>T-S</CODE><EAN>4006381333931</EAN><WEIGHT/>{parameters(("Velikost", "S"))}</VARIANT>
  <VARIANT><CODE>T-M</CODE><WEIGHT>250</WEIGHT>{parameters(("Velikost", "M"))}</VARIANT>
</VARIANTS></PRODUCT></PRODUCTS>"""
CSV = """\
[PRODUCT_CODE];[VARIANT_YN];[VARIANT_CODE];[LANGUAGE];[TITLE];[URL];[EAN];[WEIGHT];[PRICE_BUY];\
[PRICE_WITH_VAT „Výchozí“];[PRICE_WITH_VAT „Velkoobchod“];[PARAMETER „Velikost“];[PARAMETER „Materiál“]
T;0;;cz;Triko;https://muj.example/t;;200;120;299;199;"S;M";"bavlna;len"
T;1;T-S;cz;;;4006381333931;;;;;S;
T;1;T-M;cz;;;;250;;;;M;
"""


PURCHASE = ("PRICES/PRICE/PRICE_PURCHASE", "PRICE_BUY")
FORMS = {
    "xml": XML,
    "csv": CSV,
    "windows": CSV.encode("cp1250"),
    "edited": CSV.replace("PRODUCT_CODE", "product_code").replace(";1;", ";1,0;") + "Celkem;;;;;;;;;;;;\n",
    "wholesale first": CSV.replace("Výchozí", "B2B").replace("Velkoobchod", "Výchozí").replace("299;199", "199;299"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_variant_is_a_product(tmp_path, form):
    (small, medium), warnings = read_content(tmp_path, FORMS[form])
    assert (small.code, small.name, small.gtin, medium.gtin) == ("T-S", "Triko", "4006381333931", None)
    assert (small.fields["price"], small.fields["url"], small.urls) == ("299", "https://muj.example/t", ())
    assert values(small) == {"Velikost": ("S",), "Materiál": ("bavlna", "len"), "Hmotnost (g)": ("200",)}
    assert values(medium)["Hmotnost (g)"] == ("250",)
    assert warnings[-3] in (f"not imported, and so in no export: {each}" for each in PURCHASE)
    assert "only in part" in warnings[-2] and "PRICES" in warnings[-2]


def test_the_primary_category_is_taken(tmp_path):
    assert read_content(tmp_path, XML)[0][0].category == "Trika"


def test_version_1_has_no_languages_in_parameters(tmp_path):
    one = "<PARAMETERS><PARAMETER><NAME>Barva</NAME><VALUE>bílá</VALUE></PARAMETER></PARAMETERS>"
    (product,), warnings = read_content(tmp_path, f"<PRODUCTS><PRODUCT><CODE>A</CODE>{one}</PRODUCT></PRODUCTS>")
    assert (values(product), warnings) == ({"Barva": ("bílá",)}, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (XML.replace("<CODE>T</CODE>", ""), "no code in 'CODE'"),
        (XML.replace("<CODE>T-M</CODE>", ""), "no code in 'CODE'"),
        (CSV.replace(";T-M;", ";;"), r"row 4: .* no code in '\[VARIANT_CODE"),
        (CSV.replace("T;0", "U;0"), "row 3: a variant must stand below"),
    ],
    ids=range(4),
)
def test_what_upgates_could_not_pair_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_content(tmp_path, content)


def test_the_export_keeps_languages_axes_and_parameters_and_erases_nothing(tmp_path):
    small, medium = read_content(tmp_path, XML)[0]
    color = Attribute("Barva", ("<černá> & bílá",))
    path, warnings = export(
        tmp_path, "upgates", [with_attributes(small, color, WEIGHT), with_attributes(medium, color)]
    )
    (product,) = etree.parse(path).xpath("/PRODUCTS[@version='2.0']/PRODUCT")
    assert product.xpath(".//*[not(normalize-space())] | .//NAME[@language!='cz'] | .//VALUE[not(@language)]") == []
    assert product.xpath("DESCRIPTIONS/*/@language | DESCRIPTIONS/*/*/text()") == ["en", "0", "cz", "1"]
    assert product.xpath("PARAMETERS/*/VALUE/text()") == ["S", "M", "bavlna", "len", "<černá> & bílá"]
    assert product.xpath("CODE/text() | WEIGHT/text()") == ["T", "200"]
    assert [each.xpath(".//*[not(*)]/text()") for each in product.iter("VARIANT")] == [
        ["T-S", "4006381333931", "Velikost", "S"],
        ["T-M", "250", "Velikost", "M"],
    ]
    assert [each.endswith("not delivered: Hmotnost of T") for each in warnings] == [True]
    assert values(read(path)[0][0]) == values(small) | {"Barva": color.values}


def test_a_variant_that_the_shop_has_deleted_is_not_made_anew(tmp_path):
    medium = read_content(tmp_path, XML)[0][1]
    current = read_content(tmp_path, XML.replace("T-M", "T-L"))[0]
    path, warnings = export(tmp_path, "upgates", [medium, *current])
    assert etree.parse(path).xpath("//VARIANT/CODE/text()") == ["T-S", "T-L"]
    assert warnings[0].endswith("as last imported from Upgates: T-M")


def test_a_product_from_elsewhere_is_warned_of_and_its_crawled_weight_is_a_parameter(tmp_path):
    path, warnings = export(tmp_path, "upgates", [ShopProduct("A", attributes=(WEIGHT,))])
    assert etree.parse(path).xpath("//PRODUCT//*[not(*)]/text()") == ["A", "Hmotnost", "1 350 g"]
    assert "may replace its parameters" in warnings[0]
