"""The platforms' files through the store and the command line."""

import pytest

from tests.shop.formats.samples import HEUREKA
from tests.shop.goods import EAN, page


@pytest.mark.parametrize("format", ["zbozi", "google", "upgates"])
def test_crawled_values_go_out_and_private_columns_do_not(staff, format):
    staff.imports("Kód;EAN;Marže loni", f"A;{EAN};tajné")
    staff.crawl({"one.example/a": page(Materiál="kov")})
    staff.run("export", "--format", format, "--output", "out")
    assert ">kov<" in staff.read("out") and "tajné" not in staff.read("out")
    assert staff.json("import", "out")["echoes"] == 1


def test_a_gift_outlives_a_sheet_and_ends_when_the_feed_drops_it(staff):
    def has_gift():
        staff.run("export", "--format", "heureka", "--output", "out")
        return "<GIFT>Šálek</GIFT>" in staff.read("out")

    staff.write("feed.xml", HEUREKA.replace("<EAN>", "<GIFT>Šálek</GIFT><EAN>"))
    staff.run("import", "feed.xml")
    staff.imports("Kód;Dodací doba", "K-1;3")
    assert has_gift() and "<DELIVERY_DATE>3<" in staff.read("out")
    staff.write("feed.xml", HEUREKA)
    staff.run("import", "feed.xml")
    assert not has_gift()
