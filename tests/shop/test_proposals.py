import pytest

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.extraction.catalog import Catalog, load_catalog
from shopcrawl.shop.proposals import adopt, chosen
from shopcrawl.shop.proposals.model import Item, Place
from shopcrawl.shop.proposals.proposing import proposals_from
from shopcrawl.store import Store
from shopcrawl.store.rows import rows as stored_rows
from shopcrawl.workspace import Workspace
from tests.shop.goods import ean, page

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


def item(*rows, product=None, site="cs", category=None, new=()):
    """A site is named by its language; the shop itself is None."""
    url = site and f"{site}/{product or rows}"
    return Item(site, url, product, site, category, [(*row.split("="), ()) for row in rows], Place(category, new))


def proposed(items, catalog=None, **options):
    return {
        each.parameter.name: each for each in proposals_from(items, Catalog(catalog or {}), "cs", **options).parameters
    }


def apply(path, items, *choices):
    catalog = load_catalog(path)
    found = proposals_from(items, catalog, "cs")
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
        ("Madlo", ["oblé", "hranaté"] * 3, "choice", None),
    ],
)
def test_type_and_unit_follow_the_values(label, values, type, unit):
    (found,) = proposed([item(f"{label}={value}") for value in values]).values()

    assert (found.parameter.type, found.parameter.unit) == (type, unit)


@pytest.mark.parametrize(("count", "is_filter"), [(1, False), (3, True), (40, False)])
def test_a_number_with_a_few_values_is_added_as_a_filter(path, count, is_filter):
    items = [item(f"Dosah={1 + number % count} m", product=number + 1) for number in range(40)]

    [added] = (each for each in apply(path, items, "Dosah").parameters(None).values() if each.unit == "m")

    assert added.is_filter is is_filter


def test_one_meaning_is_one_proposal_in_the_shops_language_ranked_by_products():
    found = proposed(
        [
            item(
                "Farbe=Schwarz",
                "Lenkerbreite=720 mm",
                "Gewicht mit Akku=20 kg",
                "Klingelton=hell",
                product=1,
                site="de",
            ),
            item("Kolor=czarny", "Szerokość kierownicy=72 cm", product=1, site="pl"),
            item("Colour=red", "Number of HDMI ports=2", product=2, site="en"),
        ],
        {"parameters": {"width": {"name": "Šířka", "type": "number", "unit": "mm"}}},
    )

    assert [(each.key, each.products, each.pages, each.is_advised) for each in found.values()] == [
        ("barva", 2, 3, True),
        ("sirka_riditek", 1, 2, True),
        ("hmotnost_s_baterii", 1, 1, True),
        ("pocet_hdmi", 1, 1, True),
        ("klingelton", 1, 1, False),
    ]
    assert (found["Barva"].parameter.choices, found["Barva"].parameter.synonyms) == (
        (("černá", ()), ("červená", ())),
        (),
    )


@pytest.mark.parametrize(("values", "is_one"), [(range(11, 19), True), ([11] * 6 + [12, 13], False)])
def test_unknown_labels_are_one_where_their_values_agree_beyond_chance(values, is_one):
    items = [item(f"Rozpětí křídel={value} cm", product=number) for number, value in enumerate(values, 1)]
    items += [item(f"Spannweite={value}0 mm", product=number, site="de") for number, value in enumerate(values, 1)]

    assert proposed(items)["Rozpětí křídel"].parameter.synonyms == (("Spannweite",) if is_one else ())


def test_the_shops_own_column_gives_the_name_and_is_no_parameter_by_itself():
    items = [
        item("Svítivost=250 cd/m²", "Marže=12 %", product=1, site=None),
        item("Helligkeit=300 cd/m²", product=2, site="de"),
    ]

    assert {name: each.products for name, each in proposed(items).items()} == {"Svítivost": 2}


def test_known_and_taught_labels_are_left_out():
    items = [item("Gril=ano", "Šířka [cm]=60", "Gewicht=9 kg", "EAN=1", "Madlo=oblé"), item("ŠÍŘKA=45 cm")]
    catalog = {"parameters": {"weight": {"name": "Hmotnost", "type": "number", "unit": "g"}}}

    found = proposed(items, catalog, taken=[("cs", "madlo")])

    assert [(each.key, each.pages, each.samples) for each in found.values()] == [
        ("sirka", 2, ("60", "45 cm")),
        ("gril", 1, ("ano",)),
    ]


def test_a_parameter_goes_above_its_categories_only_if_most_there_have_it():
    rows = {"Monitory": ["Jas=250 nit"], "Mobily": ["Jas=900 nit"], "Myši": [], "Tiskárny": [], "Routery": []}
    items = [item("Hmotnost=1 kg", *own, new=("Elektro", name)) for name, own in rows.items()]

    assert {name: each.categories for name, each in proposed(items).items()} == {
        "Hmotnost": ("elektro",),
        "Jas": ("monitory", "mobily"),
    }


def test_chosen_labels_go_where_their_pages_are_and_comments_stay(path):
    items = [
        item("Tíha=9 kg", "Gewicht=9 kg", "Gril=ano", "Objem=20 l", "Příkon=900 W", category="ovens"),
        item("Objem=1 l", "Nálev=1 l", category="kettles"),
    ]

    catalog = apply(path, items, "tiha=weight", "Gewicht", "Gril", "Objem=volume", "Nálev=volume", "Příkon")

    assert catalog.parameters(None)["weight"].synonyms == ("Tíha", "Gewicht")
    assert list(catalog.categories["ovens"].own) == ["gril", "power"]
    assert catalog.categories["kitchen"].own["volume"].labels == ("Objem", "Nálev")
    assert "# Mine." in path.read_text("utf-8")
    assert "# net" in path.read_text("utf-8")
    assert proposals_from(items, catalog, "cs").parameters == []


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
        apply(path, [item("Gril=ano", "Objem=20 l")], "Objem", choice)

    assert path.read_text("utf-8") == CATALOG


def test_all_are_taken_at_once_and_the_values_arrive(staff_anywhere):
    staff = staff_anywhere
    staff.write("data/catalog.yaml", "version: 1\n")
    assert "no product page is stored" in staff.refusal("suggest")
    staff.imports("Kód;EAN;Kategorie", f"M;{ean(1)};Elektro > Monitory", f"K;{ean(2)};Sport > Kola")
    staff.crawl(
        {
            "one.example/m": page("Orbin 27", ean(1), Helligkeit="250 cd/m²", Farbe="Schwarz"),
            "two.example/k": page("Velox 29", ean(2), Lenkerbreite="72 cm", Kolor="biały"),
            "two.example/other": page("Hrnec 5", ean(3), Objem="5 l"),
        }
    )
    assert "jas (number, cd/m²) in monitory" in staff.run("suggest").stdout
    assert "Brightness" in staff.run("suggest", "--language", "en").stdout

    added = staff.json("suggest", "--all")

    assert {each["key"]: each["category"] for each in added} == {
        "elektro": None,
        "monitory": "elektro",
        "sport": None,
        "kola": "sport",
        "zaruka": None,
        "barva": None,
        "jas": "monitory",
        "sirka_riditek": "kola",
    }
    assert staff.settled("jas") == {"M": (250, "single")}
    assert staff.settled("sirka_riditek") == {"K": (720, "single")}
    assert staff.settled("barva") == {"M": ("černá", "single"), "K": ("bílá", "single")}
    assert staff.json("suggest") == []


def test_with_no_products_and_no_kept_rows_the_snapshots_give_rows_and_categories(staff):
    staff.write("data/catalog.yaml", "version: 1\n")
    trail = "<p class=breadcrumb><a href='/'>Start</a> › <a href='/w'>Waschmaschinen</a></p>"
    html = page(Schleuderdrehzahl="1400 U/min").replace("<h1>", f"{trail}<h1>")
    staff.crawl({"one.example/a": html.replace("<table>", "<h2>Technische Daten</h2><table>")})
    with Store(Workspace(staff.root).database_url) as store, store.database.writing() as connection:
        connection.execute(stored_rows.delete())

    staff.run("suggest", "--apply", "Schleuderdrehzahl")

    [value] = staff.json("values", "--parameter", "otacky_odstredovani")
    assert (value["category"], value["numbers"], value["status"]) == ("pracky", [1400], "accepted")


def test_a_size_is_proposed_although_its_label_may_also_mean_dimensions():
    catalog = {"parameters": {"sides": {"name": "Rozměry", "type": "dimensions", "unit": "mm"}}}
    sizes = list(enumerate(["M", "L", "XL"] * 3, 1))
    items = [item(f"Velikost={size}", product=number) for number, size in sizes]
    items += [item(f"Größe={size}", product=number, site="de") for number, size in sizes]

    [size] = proposed(items, catalog).values()

    assert (size.parameter.name, size.is_advised, size.sites) == ("Velikost", True, ("cs", "de"))
    assert [choice for choice, _ in size.parameter.choices] == ["L", "M", "XL"]
    assert proposed([item("Velikost=10 x 20 x 30 cm", product=1)], catalog) == {}


def test_a_parameter_that_is_needed_higher_up_moves_there_and_is_defined_once(path):
    items = [item("Příkon=900 W"), item("Leistungsaufnahme=1200 W", site="de")]
    [proposal] = proposals_from(items, load_catalog(path), "cs").parameters
    assert (proposal.key, proposal.categories, proposal.moved_from) == ("power", (None,), ("kettles",))

    catalog = apply(path, items, "Příkon")

    assert [key for key, each in catalog.categories.items() if "power" in each.own] == [None]
    assert catalog.parameters("kettles")["power"].unit == "W"


def test_a_synonym_moves_its_parameter_up_too(path):
    catalog = apply(path, [item("Žravost=900 W", category="kitchen")], "Žravost=power")

    assert {key: each.own["power"].labels for key, each in catalog.categories.items() if "power" in each.own} == {
        "kitchen": ("Příkon", "Žravost")
    }


def test_labels_of_the_same_words_are_one_proposal_or_a_synonym():
    items = [item("Rozteč čepů=20 mm"), item("Čepy - rozteč=30 mm"), item("Lamely tuhost=5 N")]
    found = proposed(items, {"parameters": {"slats": {"name": "Tuhost lamel", "type": "number", "unit": "N"}}})

    assert {name: (each.pages, each.is_synonym) for name, each in found.items()} == {
        "Rozteč čepů": (2, False),
        "Tuhost lamel": (1, True),
    }


def test_a_label_with_the_values_of_a_parameter_is_its_synonym_or_repeats_it(path):
    items = [item(f"Hmotnost={n} kg", f"Zátěž police={n} kg", product=n) for n in range(1, 9)]
    items += [item(f"Tíže={n}000 g", product=n, site="sk") for n in range(1, 9)]

    found = proposals_from(items, load_catalog(path), "cs").parameters

    assert {each.labels[0]: (each.is_synonym, each.repeats, each.is_advised) for each in found} == {
        "Tíže": (True, None, False),
        "Zátěž police": (False, "Hmotnost", False),
    }
    assert apply(path, items, "Tíže").parameters(None)["weight"].synonyms == ("Tíže",)


def test_a_feature_whose_count_the_catalog_has_is_not_advised():
    [found] = proposed([item("HDMI=ano")], {"parameters": {"ports": {"name": "Počet HDMI", "type": "number"}}}).values()

    assert (found.repeats, found.is_advised) == ("Počet HDMI", False)


def test_the_command_takes_a_category_to_look_in_and_one_to_add_to(staff):
    staff.imports("Kód;EAN;Kategorie", f"C;{ean(1)};Kompakty", f"K;{ean(2)};Konvice")
    staff.crawl(
        {"one.example/c": page("Orbin 27", ean(1), Gril="ano"), "one.example/k": page("Velox", ean(2), Madlo="ne")}
    )

    assert {each["label"] for each in staff.json("suggest", "--category", "cameras")} == {"Záruka", "Gril"}
    assert "no category 'kamery'" in staff.refusal("suggest", "--apply", "Gril", "--into", "kamery")
    staff.run("suggest", "--apply", "Gril", "--into", "cameras")
    assert "gril" in Workspace(staff.root).catalog.categories["cameras"].own
