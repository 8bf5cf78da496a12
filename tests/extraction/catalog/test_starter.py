import pytest

from shopcrawl import Page
from shopcrawl.extraction.catalog import load_catalog
from shopcrawl.extraction.products.labels import match_rows
from shopcrawl.workspace import Workspace
from tests.operating import CHECKOUT


@pytest.fixture(scope="module")
def parameters(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("new"))
    workspace.create()
    return workspace.catalog.parameters(None)


def matched(parameters, lang, rows):
    table = "".join(f"<tr><th>{label}<td>{value}" for label, value in rows)
    return match_rows(
        Page(f'<html lang="{lang}"><h1>X</h1><table>{table}</table>', "https://shop.example/"), parameters
    )


@pytest.mark.parametrize(
    ("lang", "labels"),
    [
        ("cs", "Hmotnost|Úhlopříčka|Kapacita baterie|Příkon|Energetická třída|Počet stran|Nakladatel"),
        ("sk", "Hmotnosť|Uhlopriečka displeja|Kapacita batérie|Príkon|Energetická trieda|Počet strán|Vydavateľstvo"),
        ("en", "Item weight|Screen size|Battery capacity|Power consumption|Energy class|Pages|Publisher"),
        ("de", "Gewicht|Bildschirmgröße|Akku-Kapazität|Leistungsaufnahme|Energieeffizienzklasse|Seitenzahl|Verlag"),
        ("pl", "Waga|Przekątna ekranu|Pojemność baterii|Pobór mocy|Klasa energetyczna|Liczba stron|Wydawnictwo"),
    ],
)
def test_a_new_workspace_reads_five_languages_in_the_root_category(parameters, lang, labels):
    values = ["2 kg", '24"', "4000 mAh", "40 W", "A++", "320", "Lipka"]

    found = matched(parameters, lang, zip(labels.split("|"), values, strict=True))

    assert list(found) == ["weight", "display_size", "battery_capacity", "power", "energy_class", "pages", "publisher"]
    assert {each[0].status for each in found.values()} == {"accepted"}


def test_generic_labels_wait_for_review(parameters):
    found = matched(parameters, "cs", [("Kapacita", "16 GB"), ("Výkon", "800 W"), ("Rozlišení", "1920 x 1080")])

    assert {"storage", "power", "display_resolution"} < set(found)
    assert {each[0].status for each in found.values()} == {"review"}


def test_keys_shared_with_the_sample_catalog_have_its_units(parameters):
    sample = load_catalog(CHECKOUT / "data" / "catalog.yaml")
    own = {key: each.unit for category in sample.categories.values() for key, each in category.own.items()}

    assert {key: parameters[key].unit for key in own if key in parameters}.items() <= own.items()
