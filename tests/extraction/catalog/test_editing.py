import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.extraction.catalog import Catalog, Parameter, load_catalog
from shopcrawl.extraction.catalog.editing import (
    move_entry,
    put_category,
    put_parameter,
    remove_entry,
    written_parameter,
)

FILE = """\
# 1 the head
parameters:
  # 2 above weight
  weight: {name: Hmotnost, type: number, unit: g}  # 3 after weight

  # 4 above color
  color:   # 5 after its key
    Name: "Barva #1"
    type: choice  # 6 after its type
    synonyms:
      - Color  # 7 English
      # 8 German
      - Farbe
    choices:
      černá: [black]  # 9 after a choice
      bílá:
  bare:  # 10 nothing here

# 11 above the tree
categories:
  cameras:
    name: Fotoaparáty
    categories:
      # 12 above compacts
      compacts: {name: Kompakty}  # 13 after compacts
  2024: {parameters: {100: {synonyms: sto}}}
# 14 the end
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "catalog.yaml").write_text(FILE, "utf-8")
    return tmp_path / "catalog.yaml"


def edit(path, change):
    with edit_yaml(path, Catalog, anchored=True) as document:
        change(document, Catalog(document).categories)
    return path.read_text("utf-8")


def test_a_change_touches_only_its_line(path):
    new = Parameter(name="Hmotnost", type="number", unit="kg")
    text = edit(path, lambda document, tree: put_parameter(document, tree[None], "weight", new))
    assert text == FILE.replace("unit: g", "unit: kg")


def test_a_new_entry_goes_above_the_next_heading(path):
    text = edit(path, lambda document, tree: put_parameter(document, tree[None], "yes", Parameter(name="a: #b")))
    assert "  yes: {name: 'a: #b'}\n\n# 11 above the tree\ncategories:" in text


def test_a_comment_moves_with_its_entry(path):
    text = edit(path, lambda document, tree: move_entry(document, "parameters", "color", tree[None], tree["cameras"]))
    assert "\n      # 4 above color\n      color:   # 5 after its key\n" in text
    assert "\n          # 8 German\n          - Farbe\n" in text
    assert "\n\n# 11 above the tree\ncategories:" in text


def test_the_comments_of_a_removed_entry_stay(path):
    text = edit(path, lambda document, tree: remove_entry(document, "parameters", "weight", tree[None]))
    assert text == FILE.replace("  weight: {", "  # weight: {")


TEXT = st.sampled_from(["a", "no", "1.5", "null", "a: b", "#x", "[", "it's", '"', "a, b", "*", "ř #1", "a?b", "x:"])
TEXTS = st.lists(TEXT, unique=True, max_size=3).map(tuple)
PARAMETERS = st.one_of(
    st.builds(Parameter, name=TEXT, synonyms=TEXTS),
    st.builds(Parameter, type=st.just("number"), unit=st.just("mm")),
    st.builds(Parameter, type=st.just("choice"), choices=st.dictionaries(TEXT, TEXTS, min_size=1, max_size=3)),
)


@settings(max_examples=25)
@given(st.data())
def test_no_series_of_changes_loses_a_comment_or_changes_anything_else(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("catalog") / "catalog.yaml"
    path.write_text(FILE, "utf-8")

    def written(document):
        tree = Catalog(document).categories
        keys = ((each, key) for each in tree.values() for key in each.own if key in ("weight", "color", "bare", "100"))
        return {(each.key, key): written_parameter(document, each, key) for each, key in keys}

    for number in range(4):
        with edit_yaml(path, Catalog, anchored=True) as document:
            wanted, tree = written(document), Catalog(document).categories
            (owner, key), other = data.draw(st.sampled_from(list(wanted))), data.draw(st.sampled_from(list(tree)))
            match data.draw(st.sampled_from(["put", "move", "remove", "category"])):
                case "put":
                    wanted[owner, key] = data.draw(PARAMETERS)
                    put_parameter(document, tree[owner], key, wanted[owner, key])
                case "move":
                    wanted[other, key] = wanted.pop((owner, key))
                    move_entry(document, "parameters", key, tree[owner], tree[other])
                case "remove":
                    del wanted[owner, key]
                    remove_entry(document, "parameters", key, tree[owner])
                case "category":
                    put_category(document, tree[other], f"new{number}", data.draw(TEXT))
        with edit_yaml(path, Catalog, anchored=True) as document:
            assert written(document) == wanted
        assert sorted(re.findall(r"# \d+ .*", path.read_text("utf-8"))) == sorted(re.findall(r"# \d+ .*", FILE))
    assert {"cameras", "compacts", "2024"} <= set(load_catalog(path).categories)
