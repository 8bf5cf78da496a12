import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.base.files.merging import merge_fields, merge_text


def test_fields_and_entries_of_both_are_kept():
    base = {"name": "a", "unit": "g", "type": "number", "words": "x\ny\nz"}
    mine = base | {"name": "b", "type": "range", "words": "y\nz\nmine"}
    theirs = base | {"unit": "kg", "type": "text", "words": "x\ny\ntheirs"}
    merged = {"name": "b", "unit": "kg", "type": "range", "words": "y\ntheirs\nmine"}
    assert merge_fields(base, mine, theirs, ["words"]) == (merged, ["type"])


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("Abcd", "abcde", "Abcde"),
        ("bcd", "abd", "bd"),
        ("aBcd", "aBcd", "aBcd"),
        ("aBcd", "aXcd", None),
        ("aBcd", "abCd", None),
        ("abcde", "abcdf", None),
        ("ad", "abXcd", None),
    ],
)
def test_lines_merge_unless_the_changes_touch(mine, theirs, merged):
    assert merge_text(*map("\n".join, ("abcd", mine, theirs))) == (merged and "\n".join(merged))


@given(st.text("ab\n"), st.text("ab\n"))
def test_one_persons_change_is_taken_as_it_is(base, changed):
    assert merge_text(base, changed, base) == merge_text(base, base, changed) == changed
