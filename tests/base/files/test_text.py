import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.text import csv_encoding, open_text

ENGLISH = "A;Compact digital camera with optical zoom\r\n" * 6000


def read(folder, data, named=None):
    (path := folder / "a.csv").write_bytes(data)
    encoding = csv_encoding(path, 10**6, named)
    with open_text(path, encoding.name) as file:
        return file.read(), encoding


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        *[("Růžový polštář;šťavnatý", codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "cp1250", "iso8859-2")],
        ("199 Kč", "cp1250"),
        ("±5 %", "cp1250"),
        ("Šroub ±0,1 µm", "cp1250"),
        ("Filtr 5 µm", "cp1250"),
        ("Kód;Název;Jemnost (µm);Teplota (°C)", "cp1250"),
        ("Příkon;10 µF ±5 %", "cp1250"),
        ("Název;Bosch®", "cp1250"),
        ("Název;5 m²", "cp1252"),
        ("Šířka;Výška;Š x V", "iso8859-2"),
        ("Fľaša na víno", "iso8859-2"),
        ("Łóżko dziecięce śliwka", "iso8859-2"),
        ("Crème brûlée Ø 12 cm", "cp1252"),
        ("Sartén pequeña", "cp1252"),
    ],
)
def test_a_few_accents_after_much_english_tell_the_encoding(tmp_path, text, codec):
    found, encoding = read(tmp_path, (ENGLISH + text).encode(codec))
    assert found[len(ENGLISH) :] == text
    assert bool(encoding.sample) != codec.startswith("utf")


def test_a_named_encoding_is_used_if_it_fits(tmp_path):
    assert read(tmp_path, "5 µm".encode("cp1250"), "windows-1250") == ("5 µm", ("Windows-1250", ""))
    assert read(tmp_path, "kůň".encode("cp852"), "cp852")[0] == "kůň"
    for named, cause in (("utf8", "not text in utf8"), ("latin2", "not text in latin2"), ("hex", "is no encoding")):
        with pytest.raises(InputError, match=cause):
            read(tmp_path, "šíp".encode("cp1250"), named)
