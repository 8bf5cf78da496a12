import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.extraction.page.markup.broken_json import read_json


@pytest.mark.parametrize(
    "source",
    [
        '{"name": "A", "tags": ["x",],};',
        '/*<![CDATA[*/ {"name": "A", // the name\n "tags": ["x"]} /*]]>*/',
        '<!-- {"name": "A", "tags": ["x"]} -->',
        '{"name": "A" "tags": ["x"]}',
        "{name: 'A', tags: ['x']}",
        '{"name": "A", "empty": , "tags": ["x"]}',
        '{"name": "A", "tags": ["x"',
        '{"name": "A", "tags": ["x"]}}',
        "{&quot;name&quot;: &quot;A&quot;, &quot;tags&quot;: [&quot;x&quot;]}",
    ],
)
def test_broken_structure(source):
    assert {"name": "A", "tags": ["x"]} in read_json(source)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('Monitor 24" černý', 'Monitor 24" černý'),
        ('Monitor 24"', 'Monitor 24"'),
        ('Řada "Duo", bílá', 'Řada "Duo", bílá'),
        (r"Kid\'s \u010daj", "Kid's čaj"),
        ("a\nb // c", "a\nb // c"),
    ],
)
def test_broken_texts(written, text):
    assert read_json(f'{{"name": "{written}", "price": 1.10,}}') == [{"name": text, "price": Decimal("1.10")}]


def test_numbers_that_json_does_not_allow():
    assert read_json('{"gtin": 012345678905, "price": 12,50}') == [{"gtin": "012345678905", "price": "12,50"}]


def test_several_values_in_one_block():
    assert read_json('{"a": true}{"b": false}') == [{"a": True}, {"b": False}]


VALUES = st.recursive(st.text() | st.booleans(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner))


@given(st.dictionaries(st.text(), VALUES, min_size=1))
def test_the_lenient_reader_agrees_with_the_strict_one(value):
    assert read_json(json.dumps(value) + " // end") == [value]


@given(st.text(alphabet="{}[]:,\"'\\/* a1\n"))
def test_any_text_gives_a_list(source):
    assert isinstance(read_json(source), list)
