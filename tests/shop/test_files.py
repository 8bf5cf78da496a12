import pytest

from tests.shop.goods import EAN, OTHER_EAN, page

FEED = """<?xml version="1.0" encoding="utf-8"?>
<SHOP><!-- ručně -->
<SHOPITEM><ITEM_ID>A</ITEM_ID><EAN>{ean}</EAN><PRICE_VAT>3290</PRICE_VAT>
<PARAM><PARAM_NAME>Hmotnost</PARAM_NAME><VAL>150 g</VAL></PARAM></SHOPITEM>
</SHOP>
"""


def test_an_import_can_be_repeated_and_a_blank_erases_nothing(staff_anywhere):
    staff = staff_anywhere
    lines = ("Kód;Název;EAN;Hmotnost;Poznámka k balení", f"A;Mini;{EAN};150 g;krabice", "a;Jiný;;;")
    assert staff.imports(*lines)["new"] == 2
    assert staff.imports(*lines)["unchanged"] == 2

    [warning] = staff.imports(lines[0], "A;;8,59E+12;;")["warnings"]

    assert "row 2" in warning
    kept = [staff.exported(key)["A"] for key in ("name", "ean", "Hmotnost", "Poznámka k balení")]
    assert kept == ["Mini", EAN, "150 g", "krabice"]


@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
def test_a_unit_in_a_header_is_read_in_any_letter_case(staff, spell):
    header = spell("Kód;EAN;Kategorie;Hmotnost (g);Příkon (W)")
    staff.imports(header, "A;;Konvice;1250;2200", f"B;{EAN};Konvice;;")
    staff.crawl({"one.example/a": page(Hmotnost="1,1 kg")})

    assert (staff.settled()["A"], staff.settled("power")["A"]) == ((1250, "shop"), (2200, "shop"))
    assert staff.exported(spell("Hmotnost (g)")) == {"A": "1250", "B": "1100"}


def test_an_import_is_all_or_nothing(staff):
    staff.imports("Kód;Název", "A;Mini")
    staff.write("bad.csv", "\n".join(["Kód;Název", "A;Jiný", *(f"P{n};x" for n in range(2500)), "P1;Další"]))

    assert "row 2503" in staff.refusal("import", "bad.csv")
    assert staff.exported("name") == {"A": "Mini"}


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl", "heureka", "shoptet", "woocommerce"])
def test_importing_an_export_changes_no_value_and_asks_nothing(staff, format):
    staff.imports("Kód;Název;EAN;Kategorie;Hmotnost (kg)", f"A;Mini;{EAN};Kompakty;", "B;Maxi;;Kompakty;1,25")
    rows = {"Hmotnost": "1 lb", "Rozměry": "10,5 x 6 x 2 cm", "Barva": "black", "Materiál": "=kov, <sklo> | plast"}
    staff.crawl({"one.example/a": page(Rozlišení="20,1 Mpx", **rows)})

    def meanings():
        found = staff.json("values", "--of", "shop")
        return {
            (each["code"], each["parameter"]): each["value"] or pytest.approx(each["numbers"], 1e-3) for each in found
        }

    before = meanings()
    staff.run("export", "--format", format, "--output", "out")
    staff.run("import", "out")

    assert len(before) == 7
    assert {key: getattr(each, "expected", each) for key, each in meanings().items()} == before
    assert staff.waiting() == []


def test_with_no_import_only_plain_formats_hold_the_crawled_products(staff):
    staff.crawl({"one.example/a": page(Hmotnost="128 g")})

    assert staff.exported("Hmotnost") == {"https://one.example/a": "128 g"}
    for arguments in (["--format", "heureka"], ["--format", "shoptet"], ["--format", "woocommerce"], ["--into", "x"]):
        assert "could overwrite unrelated products" in staff.refusal("export", *arguments, "--output", "feed")
    assert not (staff.root / "feed").exists()


def test_a_woocommerce_file_keeps_every_attribute_and_the_old_value(staff):
    header = 'ID,Type,SKU,"GTIN, UPC, EAN, or ISBN",Name,Weight (kg),Attribute 1 name,Attribute 1 value(s)'
    staff.imports(header, f'7,simple,A,{EAN},Mini,0.15,Dárek,"brašna, karta"')
    staff.crawl({"maker.example/a": page(Hmotnost="128 g", Barva="bílá")})

    columns = ("Weight (kg)", "Attribute 1 value(s)", "Attribute 2 value(s)")
    assert [staff.exported(key, "woocommerce")["A"] for key in columns] == ["0.15", "brašna, karta", "bílá"]
    staff.decide("replacement", "--accept")
    assert [staff.exported(key, "woocommerce")["A"] for key in columns] == ["0.128", "brašna, karta", "bílá"]


def test_a_feed_gains_parameters_and_keeps_the_rest(staff):
    staff.write("feed.xml", feed := FEED.format(ean=EAN))
    staff.run("import", "feed.xml")
    staff.crawl({"maker.example/a": page(price=1, Hmotnost="128 g", Materiál="kov &amp; sklo")})

    staff.run("export", "--into", "feed.xml")

    added = "<PARAM><PARAM_NAME>Materiál</PARAM_NAME><VAL>kov &amp; sklo</VAL></PARAM>"
    assert added in staff.read("feed.xml")
    assert "".join(staff.read("feed.xml").replace(added, "").split()) == "".join(feed.split())


def test_a_feed_whose_own_value_is_newer_than_the_import_keeps_it(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"maker.example/a": page(Hmotnost="128 g")})
    staff.write("feed.xml", feed := FEED.format(ean=EAN))

    assert "import" in staff.run("export", "--into", "feed.xml").stderr
    assert staff.read("feed.xml") == feed

    staff.run("import", "feed.xml")
    staff.decide("replacement", "--accept")
    staff.run("export", "--into", "feed.xml")
    assert staff.read("feed.xml") == feed.replace("150 g", "128 g")

    staff.run("review", "--product", "A", "--parameter", "weight", "--correct", "130 g", "--by", "tester")
    staff.run("export", "--into", "feed.xml")
    assert staff.read("feed.xml") == feed.replace("150 g", "130 g")


def test_a_search_covers_subcategories_and_converts_units(staff_anywhere):
    staff = staff_anywhere
    rows = [f"A;{EAN};Kompakty;", f"B;{OTHER_EAN};Fotoaparáty;0,5 kg", "C;;Fotoaparáty;499 g", "D;;Konvice;300 g"]
    staff.imports("Kód;EAN;Kategorie;Hmotnost", *rows)
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Barva="black")})

    def codes(*conditions, category="cameras"):
        arguments = [part for each in conditions for part in ("--where", each)]
        return list(dict.fromkeys(row["code"] for row in staff.json("values", "--category", category, *arguments)))

    assert codes("weight<0,5 kg") == ["A", "C"]
    assert codes("Hmotnost <= 500g", "weight>0.2kg") == ["C", "B"]
    assert codes("barva=černá", category="Kompakty") == ["A"]
    assert "no clear value" in staff.refusal("values", "--where", "weight<5 m")
    assert "no category 'camera'" in staff.refusal("values", "--category", "camera")
