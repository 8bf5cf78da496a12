import re

import pytest
from lxml import etree

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.exporting import add_to_feed
from shopcrawl.shop.formats.product import Attribute
from tests.shop.formats.samples import HEUREKA, SHOPTET, read, values

LAST_COLOR = "\n    <PARAM><PARAM_NAME>Barva</PARAM_NAME><VAL>bílá</VAL></PARAM>"


def add(folder, feed, products, encoding="utf-8"):
    """The feed is its own output."""
    path, warnings = folder / "feed.xml", []
    path.write_bytes(feed.encode(encoding))
    known = {code: [Attribute(*each) for each in attributes.items()] for code, attributes in products.items()}
    count = add_to_feed(path, path, known.get, lambda *_: True, warnings.append)
    return path.read_bytes().decode(encoding), count, warnings


FORMS = {
    "plain": lambda feed: feed,
    "windows lines": lambda feed: feed.replace("\n", "\r\n"),
    "one line": lambda feed: re.sub(r"\n *", "", feed),
    "blank line first": lambda feed: "\n" + feed,
    "namespace": lambda feed: feed.replace("<SHOP>", "<SHOP xmlns='urn:x' a='>'>"),
    "prefix": lambda feed: re.sub(r"<(/?)(?=[A-Z])", r"<\1z:", feed).replace("<z:SHOP>", '<z:SHOP xmlns:z="urn:x">'),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "windows-1250", "utf-16"])
def test_only_the_parameters_change(tmp_path, form, encoding):
    if (form, encoding) == ("blank line first", "utf-16"):
        encoding = "utf-8"
    feed = HEUREKA.replace("utf-8", encoding)
    attributes = {"OBJEM": ("1,8 l",), "Barva": ("bílá", "černá"), "Příkon": ("<2 kW",)}
    expected = feed.replace("[1,7]", "[1,8]").replace(
        LAST_COLOR, LAST_COLOR + "\n    <PARAM><PARAM_NAME>Příkon</PARAM_NAME><VAL>&lt;2 kW</VAL></PARAM>"
    )
    result, count, warnings = add(tmp_path, FORMS[form](feed), {"K-1": attributes}, encoding)
    assert (result, count) == (FORMS[form](expected), 1)
    assert warnings == ["replaced in the feed: OBJEM of K-1 (was 1,7 l)"]
    assert add(tmp_path, result, {"K-1": attributes}, encoding) == (result, 1, [])


def test_a_parameter_may_get_fewer_or_more_values_and_another_unit(tmp_path):
    result, _, _ = add(tmp_path, HEUREKA, {"K-1": {"Barva": ("šedá",)}})
    assert result == HEUREKA.replace(LAST_COLOR, "").replace("černá", "šedá")
    attributes = {"Objem": ("1700 ml", "]]> ⌀"), "Barva": ("a", "b", "c")}
    add(tmp_path, HEUREKA.replace("utf-8", "windows-1250"), {"K-1": attributes}, "cp1250")
    assert values(read(tmp_path / "feed.xml")[0][0]) == attributes


@pytest.mark.parametrize("empty", ["<VAL/>", "<VAL></VAL>", "<VAL a='/>' />", ""])
def test_an_empty_parameter_is_filled(tmp_path, empty):
    item = f"<SHOPITEM><ITEM_ID>A</ITEM_ID><PARAM><PARAM_NAME>x</PARAM_NAME>{empty}</PARAM></SHOPITEM>"
    feed = f"<SHOP><SHOPITEM/>{item}</SHOP>"
    result, _, _ = add(tmp_path, feed, {"A": {"x": ("1",)}})
    assert [value.text for value in etree.fromstring(result).iter("VAL")] == ["1"]


def test_a_product_that_was_not_imported_is_left_and_reported(tmp_path):
    assert add(tmp_path, HEUREKA, {}) == (HEUREKA, 0, ["in the feed but not imported, so left as it was: K-1"])


def test_a_shoptet_feed_gets_its_own_elements(tmp_path):
    shirt = {"Gramáž": ("150 g",), "Barva": ("černá", "bílá"), "Velikost": ("XL",)}
    products = {
        "K-1": {"Objem": ("1,7 l",), "Barva": ("šedá", "bílá")},
        "T/S": shirt | {"Délka": ("60 cm",)},
        "T/M": shirt,
    }
    result, count, warnings = add(tmp_path, SHOPTET, products)
    kettle, small, _ = map(values, read(tmp_path / "feed.xml")[0])
    assert (kettle["Objem"], kettle["Barva"]) == (("1,7 l",), ("šedá", "bílá"))
    assert small == shirt | {"Velikost": ("S",), "Materiál": ("bavlna",)}
    assert (count, result.count("<TEXT_PROPERTIES"), "<PARAM>" in result) == (3, 2, False)
    assert warnings[-1].endswith("Délka of T/S")


def test_a_broken_feed_is_left_as_it_was(tmp_path):
    with pytest.raises(InputError, match="ends too early"):
        add(tmp_path, HEUREKA[:-5], {"K-1": {"a": ("1",)}})
    assert [path.read_text() for path in tmp_path.iterdir()] == [HEUREKA[:-5]]
