import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import Page
from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.products.labels import match_rows
from shopcrawl.extraction.products.labels.spelling import spelling_of

PARAMETERS = BUILT_IN | {
    "weight": Parameter(name="Hmotnost", type="number", unit="g", synonyms=["Váha", "Weight"]),
    "width": Parameter(name="Šířka", type="number", unit="mm"),
    "size": Parameter(name="Rozměry", type="dimensions", unit="mm"),
    "parcel": Parameter(name="Šířka balení", type="number", unit="mm"),
    "screen": Parameter(name="Rozlišení displeje", type="dimensions", unit="px"),
    "ram": Parameter(name="Operační paměť", type="number", unit="GB", synonyms=["Kapacita", "RAM"]),
    "disk": Parameter(name="Úložiště", type="number", unit="GB", synonyms=["Kapacita"]),
    "battery": Parameter(name="Kapacita baterie", type="number", unit="mAh", synonyms=["Kapacita"]),
    "wifi": Parameter(name="Wi-Fi", type="boolean"),
}


def matched(*rows, headline="Tablet Orbin 8"):
    """A row is `label=value`, or a section's heading."""
    cells = (f"<tr><td>{row.replace('=', '<td>')}" if "=" in row else f"<tr><th colspan=2>{row}" for row in rows)
    html = f'<html lang="cs"><h1>{headline}</h1><div><table class="parameters">{"".join(cells)}</table></div>'
    return match_rows(Page(html, "https://shop.example/8"), PARAMETERS)


def statuses(*rows):
    return {key: found[0].status for key, found in matched(*rows).items()}


@pytest.mark.parametrize(
    ("rows", "key", "numbers"),
    [
        (["HMOTNOST=1,2 kg"], "weight", [1200]),
        (["vaha:=300 g"], "weight", [300]),
        (["Hmotnost [kg]=0,4"], "weight", [400]),
        (["Hmotnost výrobku (v kg)=0,4"], "weight", [400]),
        (["Item weight, kg=2"], "weight", [2000]),
        (["Šířka v cm=12"], "width", [120]),
        (["Rozměry (Š x V x H)=1 x 2 x 3 cm"], "size", [10, 20, 30]),
        (["Rozměry š/v/h [cm]=1 x 2 x 3"], "size", [10, 20, 30]),
        (["WiFi=ano"], "wifi", [1]),
        (["Operační paměť (RAM)=8 GB"], "ram", [8]),
        (["Kapacita=5000 mAh"], "battery", [5000]),
        (["Displej", "Rozlišení=1280 x 800"], "screen", [1280, 800]),
        (["Operační paměť", "Kapacita=8 GB"], "ram", [8]),
        (["Balení", "Šířka=20 cm"], "parcel", [200]),
        (["Hmotnost=0,3 kg", "Váha=300 g"], "weight", [300]),
        (["Hmotnost balení=450 g", "Hmotnost (s pouzdrem)=380 g", "Hmotnost=300 g"], "weight", [300]),
        (["Hmotnost=300 g", "Baterie", "Hmotnost=40 g"], "weight", [300]),
    ],
)
def test_accepted(rows, key, numbers):
    ((found_key, (best, *_)),) = matched(*rows).items()

    assert (found_key, list(best.numbers), best.status, best.method) == (key, numbers, "accepted", "label")


@pytest.mark.parametrize(
    "rows",
    [
        ["Hmotnost balení=450 g"],
        ["Hmotnost (včetně obalu)=450 g"],
        ["Maximální hmotnost=120 kg"],
        ["Balení", "Hmotnost=450 g"],
        ["Hmotnost=12 V"],
        ["Hmotnost=neuvedeno"],
        ["Značka=Orbin"],
    ],
)
def test_refused(rows):
    assert matched(*rows) == {}


@pytest.mark.parametrize(
    ("rows", "keys", "reason"),
    [
        (["Kapacita=64 GB"], ["ram", "disk"], "several parameters"),
        (["Hmotnost=300 g", "Váha=350 g"], ["weight"], "Two rows differ"),
        (["Hmotnost (bez baterie)=260 g"], ["weight"], "says more"),
        (["Dálkový ovladač", "Šířka=4 cm"], ["width"], "Dálkový ovladač"),
        (["Rozměry a balení", "Hmotnost=300 g"], ["weight"], "Rozměry a balení"),
        (["Hmotnost=450 g včetně obalu"], ["weight"], "packaging"),
        (["Hmotnost=5 kg (s podstavcem)"], ["weight"], "accessory"),
        (["Hmotnost=0 kg"], ["weight"], "zero"),
    ],
)
def test_doubtful_matches_wait_for_review_with_the_reason(rows, keys, reason):
    assert statuses(*rows) == dict.fromkeys(keys, "review")
    assert reason in matched(*rows)[keys[0]][0].note


def test_a_part_is_the_whole_where_it_is_the_product():
    assert matched("Baterie", "Hmotnost=40 g", headline="Baterie Orbin B2")["weight"][0].status == "accepted"


@pytest.mark.parametrize(("one", "other"), [("USB A", "USB"), ("Počet stran", "Počet"), ("Napětí A/C", "Napětí")])
def test_a_name_that_ends_like_a_unit_stays_whole(one, other):
    assert spelling_of(one).key != spelling_of(other).key


@given(st.text("Šířka xX/()[],kgm:*-1", max_size=30))
def test_diacritics_and_a_colon_change_no_label(label):
    assert spelling_of(label.replace("Š", "S")).key == spelling_of(label).key
    assert spelling_of(f"{label}:").key == spelling_of(label).key


def test_rows_that_differ_only_by_a_little_rounding_agree():
    assert statuses("Hmotnost=12,2 g", "Váha=12 g") == {"weight": "accepted"}
    assert statuses("Hmotnost=1,4 g", "Váha=1 g") == {"weight": "review"}


@pytest.mark.parametrize(("look", "status"), [("value", "accepted"), ("group", "review")])
def test_a_further_value_in_a_row_of_its_own_is_no_section(look, status):
    row = "<tr><td class=name>{}<td class=value>{}"
    rows = row.format("Výbava", "Mikrofon") + f"<tr><td class={look} colspan=2>Baterie" + row.format("Hmotnost", "90 g")
    html = (
        f'<html lang="cs"><h1>Tablet Orbin 8</h1><h2>Parametry</h2><table>{rows}{row.format("Šířka", "9 cm")}</table>'
    )
    assert match_rows(Page(html, "https://shop.example/8"), PARAMETERS)["weight"][0].status == status
