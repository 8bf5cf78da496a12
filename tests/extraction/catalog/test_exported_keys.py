import pytest

from shopcrawl.base.errors import FileError
from shopcrawl.extraction.catalog import load_catalog


def parameters(folder, *entries):
    path = folder / "catalog.yaml"
    path.write_text("parameters:\n" + "".join(f"  p{n}: {{{each}}}\n" for n, each in enumerate(entries)), "utf-8")
    return [each for key, each in load_catalog(path).parameters(None).items() if key[1:].isdigit()]


def test_choices_yes_or_no_and_several_values_are_filters_unless_the_file_says_otherwise(tmp_path):
    filters = ("type: choice, choices: [a]", "type: boolean", "multiple: true", "type: number, Filter: yes")
    others = ("", "type: number", "type: ratio", "type: boolean, filter: false")
    assert [each.is_filter for each in parameters(tmp_path, *filters, *others)] == [True] * 4 + [False] * 4


def test_they_change_nothing_in_how_a_text_is_read(tmp_path):
    keys = "filter: true, printed_unit: kg, decimals: 1, names: {Heureka: Váha}"
    plain, printed = parameters(tmp_path, "type: number, unit: g", f"type: number, unit: g, {keys}")
    assert plain.unnamed == printed.unnamed and printed.names == (("heureka", "Váha"),)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("type: number, unit: g, printed_unit: cm", "measure the same"),
        ("printed_unit: cm", "measure the same"),
        ("decimals: 1", "only numbers have decimals"),
        ("type: number, decimals: -1", "from 0 to 10"),
        ("names: {heurka: Váha}", "did you mean 'heureka'"),
        ("names: Váha", "after its platform"),
        ("names: {google: P0}", "names another parameter too"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, entry, cause):
    with pytest.raises(FileError, match=f"3.*{cause}"):
        parameters(tmp_path, "", entry)
