import pytest

from shopcrawl.base.errors import FileError
from shopcrawl.extraction.catalog import load_catalog
from tests.operating import CATALOG


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        (tmp_path / "catalog.yaml").write_bytes(text.encode(encoding))
        return load_catalog(tmp_path / "catalog.yaml")

    return write_and_load


def test_parameters_are_inherited_downwards(load):
    catalog = load(CATALOG)
    assert {"name", "price", "weight", "resolution"} <= set(catalog.parameters("compacts"))
    assert "resolution" not in catalog.parameters(None)
    assert catalog.categories["compacts"].lineage == ("compacts", "cameras", None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_as_windows_saves_it_and_people_type_it(load, encoding):
    typed = CATALOG.replace("type: number", "Type: Number").replace("\n", "\r\n")
    assert load(typed, encoding).categories == load(CATALOG).categories


def test_an_empty_catalog_has_the_built_in_parameters(load):
    assert "gtin" in load("").parameters(None)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("parameters:\n  a: {}\n  w: {type: numbr}", 3, "no type"),
        ("parameters:\n  w:\n    type: number\n    unit: parsnips", 4, "parsnips"),
        ("parameters:\n  w:\n    unit: g", 3, "has no unit"),
        ("parameters:\n  w: {type: choice}", 2, "go together"),
        ("parameters:\n  w:\n    synonym: [x]", 3, "did you mean 'synonyms'"),
        ("parameters:\n  w: {}\n  w: {}", 3, "duplicate"),
        ("parameters:\n\tw: {}", 2, "tab"),
        ("parameters:\n  my weight: {}", 2, "a key is"),
        ("parameters:\n  price: {type: number, unit: g}", 2, "built in"),
        ("categories:\n  a:\n    categories:\n      a: {}", 4, "another category"),
        ("version: 2", 1, "upgrade"),
        ("- a", 1, "key: value"),
    ],
)
def test_a_fault_is_named_with_its_line(load, text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        load(text)
    assert caught.value.line == line


def test_no_break_spaces_from_a_pasted_example_count_as_spaces(tmp_path):
    path = tmp_path / "catalog.yaml"
    path.write_text("parameters:\n\u00a0\u00a0weight:\u00a0{name:\u00a0Hmotnost}\n", "utf-8")

    assert load_catalog(path).parameters(None)["weight"].name == "Hmotnost"
