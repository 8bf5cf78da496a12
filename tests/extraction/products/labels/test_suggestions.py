import pytest

from shopcrawl import Page
from shopcrawl.base.errors import FileError, InputError
from shopcrawl.extraction.catalog import load_catalog
from shopcrawl.extraction.products.labels.adoption import adopt, chosen
from shopcrawl.extraction.products.labels.suggestions import suggest

CATALOG = """\
# Mine.
parameters:
  weight: {name: Hmotnost, type: number, unit: g}  # net
categories:
  kitchen:
    categories:
      kettles:
        parameters:
          power: {name: Příkon, type: number, unit: W}
      ovens:
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "catalog.yaml").write_text(CATALOG, "utf-8")
    return tmp_path / "catalog.yaml"


def page(*rows, category=None):
    table = "".join(f"<tr><th>{row.replace('=', '<td>')}" for row in rows)
    return Page(
        f'<html lang="cs"><h1>Věc</h1><table class="parameters">{table}</table>', "https://shop.example/"
    ), category


def apply(path, pages, *choices):
    catalog = load_catalog(path)
    found = suggest(pages, catalog)
    adopt(path, [chosen(choice, found, catalog) for choice in choices])
    return load_catalog(path)


@pytest.mark.parametrize(
    ("label", "values", "type", "unit"),
    [
        ("Objem", ["1,7 l", "500 ml", "1 l", "neuvedeno"], "number", "l"),
        ("Dosah [m]", ["8", "12"], "number", "m"),
        ("Počet programů", ["1", "0", "12"], "number", None),
        ("Teplota", ["40–100 °C", "80 °C", "60 °C"], "range", "degC"),
        ("Výklenek", ["56 x 55 x 59 cm"], "dimensions", "cm"),
        ("Gril", ["Ano", "ne"], "boolean", None),
        ("Osvětlení", ["halogenová žárovka 25 W"], "text", None),
        ("Celní zařazení", ["85165000"], "text", None),
    ],
)
def test_type_and_unit_follow_the_values(path, label, values, type, unit):
    (found,) = suggest([page(f"{label}={value}") for value in values], load_catalog(path))

    assert (found.parameter.type, found.parameter.unit, found.is_synonym) == (type, unit, False)


def test_known_and_taught_labels_are_left_out_and_spellings_are_counted_together(path):
    pages = [page("Gril=ano", "Šířka [cm]=60", "Hmotnost=9 kg", "EAN=1", "Madlo=oblé"), page("ŠÍŘKA=45 cm")]

    found = suggest(pages, load_catalog(path), taught=["madlo"])

    assert [(each.key, each.pages, each.samples) for each in found] == [
        ("sirka", 2, ("60", "45 cm")),
        ("gril", 1, ("ano",)),
    ]


@pytest.mark.parametrize(
    ("rows", "is_synonym"),
    [
        (["Změřená hmotnost=9 kg"], True),
        (["Hmotnsot=9 kg"], True),
        (["Změřená hmotnost=9 kg", "Hmotnost=11 kg"], False),
        (["Hmotnost balení=9 kg"], False),
        (["Hmotnost baterie=90 g"], False),
    ],
)
def test_a_synonym_is_proposed_only_where_it_may_be_one(path, rows, is_synonym):
    assert suggest([page(*rows)], load_catalog(path))[0].is_synonym is is_synonym


def test_chosen_labels_go_where_their_pages_are_and_comments_stay(path):
    pages = [
        page("Tíha=9 kg", "Gril=ano", "Objem=20 l", "Příkon=900 W", category="ovens"),
        page("Objem=1 l", "Obsah=1 l", category="kettles"),
    ]

    catalog = apply(path, pages, "tiha=weight", "Gril", "Objem=volume", "Obsah=volume", "Příkon")

    assert catalog.parameters(None)["weight"].synonyms == ("Tíha",)
    assert list(catalog.categories["ovens"].own) == ["gril", "power"]
    assert catalog.categories["kitchen"].own["volume"].labels == ("Objem", "Obsah")
    assert "# Mine." in path.read_text("utf-8")
    assert "# net" in path.read_text("utf-8")
    assert suggest(pages, catalog) == []


@pytest.mark.parametrize(
    ("choice", "error", "message"),
    [
        ("Grill", InputError, "did you mean 'gril'"),
        ("Gril=brand", InputError, "built in"),
        ("Gril=a b", FileError, "a key is"),
    ],
)
def test_one_bad_choice_writes_nothing(path, choice, error, message):
    with pytest.raises(error, match=message):
        apply(path, [page("Gril=ano", "Objem=20 l")], "Objem", choice)

    assert path.read_text("utf-8") == CATALOG
