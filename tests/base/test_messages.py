"""Every message in the source has a code of its own and a Czech text, and keeps both when it is stored."""

import copy
import json
import pickle
from collections import Counter
from decimal import Decimal
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

from shopcrawl.base.errors import FileError, InputError, did_you_mean
from shopcrawl.base.messages import Message, as_message, joined, message, plural
from shopcrawl.base.translation import catalogs, translate
from tests.operating import CHECKOUT

HINT = did_you_mean("wieght", ["weight"])


@pytest.fixture(scope="module")
def in_source():
    """Each code with its English forms."""
    keywords = {"message": ((1, "c"), 2), "plural": ((1, "c"), 2, 3)}
    found = extract_from_dir(CHECKOUT / "shopcrawl", [("**.py", "python")], keywords=keywords)
    return {(code, forms(english)) for _, _, english, _, code in found}


@pytest.fixture(scope="module")
def in_czech():
    return [entry for catalog in catalogs("cs", "messages") for entry in catalog if entry.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(texts):
    return {(name, spec, turn) for text in texts for _, name, spec, turn in Formatter().parse(text) if name}


def test_every_message_has_czech(in_source, in_czech):
    translated = {(entry.context, forms(entry.id)) for entry in in_czech if all(forms(entry.string))}
    assert not in_source - translated, "add these to a file in shopcrawl/base/locales/cs/messages/"


def test_no_translation_is_left_over(in_source, in_czech):
    assert not {(entry.context, forms(entry.id)) for entry in in_czech} - in_source


def test_a_code_has_one_meaning(in_czech):
    assert [code for code, count in Counter(entry.context for entry in in_czech).items() if count > 1] == []


def test_czech_has_the_arguments_of_the_english_and_three_plural_forms(in_czech):
    for entry in in_czech:
        english, czech = placeholders(forms(entry.id)), placeholders(forms(entry.string))
        assert czech <= english | ({("n", "", None)} if entry.pluralizable else set()), entry.context
        assert all(name.isidentifier() and not spec and not turn for name, spec, turn in english), entry.context
        assert len(forms(entry.string)) == (3 if entry.pluralizable else 1), entry.context


def stored(original):
    return Message.restore(str(original), json.loads(json.dumps(original.reason(), sort_keys=True)))


@pytest.mark.parametrize("keep", [stored, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_message_keeps_its_code_wherever_it_goes(keep):
    kept = keep(joined([*"abcdefghijk", None, HINT], ""))
    assert kept == "abcdefghijk; did you mean 'weight'?"
    assert (translate(kept, "cs"), translate(kept, "en")) == ("abcdefghijk; nemyslíte „weight“?", kept)


def test_an_error_gives_its_message():
    assert as_message(InputError(HINT)).code == "error.did_you_mean"
    assert translate(as_message(FileError(CHECKOUT.parent / "a", 3, HINT)), "cs").endswith("a:3: ; nemyslíte „weight“?")


def test_arguments_stay_text_and_numbers_follow_the_language():
    assert translate(Message("", HINT.code, {"name": "{name.__class__}"}), "cs") == "; nemyslíte „{name.__class__}“?"
    assert translate(stored(message(HINT.code, "{name}", name=Decimal("1.5"))), "cs") == "; nemyslíte „1,5“?"


def test_a_message_that_the_catalog_does_not_know_stays_english():
    assert translate(plural("unknown", "{n} row", "{n} rows", n=2), "cs") == "2 rows"
    assert translate(Message("Of old.", HINT.code, {"renamed": 1}), "cs") == "Of old."
