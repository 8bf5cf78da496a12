import datetime as dt
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from shopcrawl.base.errors import InputError
from tests.shop.formats.samples import read, values


def workbook(folder, *rows, formats=None):
    book = Workbook()
    book.active.append(["Návod"])
    sheet = book.create_sheet("Zboží")
    for row in rows:
        sheet.append(row)
    for cell, style in (formats or {}).items():
        sheet[cell].number_format = style
    book.save(folder / "products.xlsx")
    return folder / "products.xlsx"


def rewrite(path, change):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, change(content) if name.endswith("sheet2.xml") else content)


def test_numbers_are_read_as_the_sheet_shows_them(tmp_path):
    header = ["KÓD", "EAN", "Objem (l)", "Váha", "Podíl", "Wi-Fi", "Zdroj"]
    row = [42, 4006381333931, 1.1 + 0.025, 1.5, 0.35, True, '=HYPERLINK("https://a.example/x","zde")']
    formats = {"A4": "00000", "B4": "0.00E+00", "D4": '0.0\\ "kg"', "E4": "0%"}
    (product,), warnings = read(workbook(tmp_path, ["Ceník"], [], header, row, formats=formats))
    assert (product.code, product.gtin, product.urls) == ("00042", "4006381333931", ("https://a.example/x",))
    assert values(product) == {"Objem (l)": ("1,125",), "Váha": ("1,5 kg",), "Podíl": ("35 %",), "Wi-Fi": ("1",)}
    assert product.attributes[0].numbers == (Decimal("1.125"),)
    assert (product.place, warnings) == ("row 4", [])


def test_a_formula_gives_its_stored_result_and_a_lost_cell_a_warning(tmp_path):
    rows = [["kód", "a", "b", "c", "d"], ["A", "=1+1", "=2+2", dt.date(2026, 5, 1), "#REF!"]]
    path = workbook(tmp_path, *rows, formats={"D2": "d-mmm"})
    rewrite(path, lambda sheet: sheet.replace(b"<f>1+1</f><v></v>", b"<f>1+1</f><v>2</v>"))
    (product,), warnings = read(path)
    assert values(product) == {"a": ("2",)}
    causes = ["'b' is a formula with no stored result", "'c' was turned into a date", "'d' holds the formula error"]
    assert all(f"row 2: left blank: {cause}" in warning for cause, warning in zip(causes, warnings, strict=True))


def test_whole_dates_are_kept_with_one_warning(tmp_path):
    products, warnings = read(workbook(tmp_path, ["kód", "Vydáno"], *([code, dt.date(2026, 5, 1)] for code in "AB")))
    assert (list(map(values, products)), len(warnings)) == ([{"Vydáno": ("2026-05-01",)}] * 2, 1)


@pytest.mark.parametrize(("code", "cause"), [(dt.date(2026, 5, 1), "date"), (1234567890123456789, "more digits")])
def test_a_lost_code_refuses_the_file(tmp_path, code, cause):
    with pytest.raises(InputError, match=f"row 2: the code .*{cause}"):
        read(workbook(tmp_path, ["kód"], [code]))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda sheet: sheet + b" " * 11_000_000, "unpacks to 11 MB"),
        (lambda sheet: sheet[:-40], "damaged"),
        (lambda sheet: b'<!DOCTYPE x [<!ENTITY a "b">]>' + sheet, "damaged"),
        (lambda sheet: sheet.replace(b'<row r="2"', b'<row r="2000000000"'), "more than 1,048,576 rows"),
    ],
)
def test_a_damaged_or_inflated_workbook_is_refused(tmp_path, change, cause):
    path = workbook(tmp_path, ["kód"], ["A"])
    rewrite(path, change)
    with pytest.raises(InputError, match=cause):
        read(path)
