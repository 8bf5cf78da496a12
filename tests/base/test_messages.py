"""Every message in the source has a code of its own and a Czech text, and keeps both when it is stored."""

import ast
import builtins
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


def test_no_error_is_raised_with_a_bare_text():
    """Only the command line, which speaks English, may do that."""
    package, bare = CHECKOUT / "shopcrawl", []
    for path in package.rglob("*.py"):
        if {"cli", "commands", "versions"}.isdisjoint(path.relative_to(package).parts):
            calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
            bare += [f"{path}:{call.lineno}" for call in calls if is_bare_error(call)]
    assert bare == []


def is_bare_error(call):
    name = getattr(call.func, "id", "")
    is_ours = name.endswith("Error") and not hasattr(builtins, name)
    parts = [part for each in call.args for part in (each.values if isinstance(each, ast.JoinedStr) else [each])]
    return is_ours and any(isinstance(part, ast.Constant) and " " in str(part.value) for part in parts)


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


def test_a_note_that_was_stored_with_no_code_still_shows():
    old = Message.restore("The pages disagree. Something of old.", None)
    assert (translate(old, "cs"), translate(old, "en")) == ("Stránky se neshodují. Something of old.", old)


def test_plural_forms_follow_the_language(in_czech):
    entry = next(each for each in in_czech if each.pluralizable and len(set(each.string)) == 3)
    arguments = {name: "x" for name, _, _ in placeholders(entry.id)}
    for count, form in ((1, 0), (4, 1), (5, 2), (0, 2)):
        counted = plural(entry.context, *entry.id, **arguments | {"n": count})
        assert translate(counted, "cs") == entry.string[form].format_map(arguments | {"n": count})


def test_arguments_stay_text_and_numbers_follow_the_language():
    assert translate(Message("", HINT.code, {"name": "{name.__class__}"}), "cs") == "; nemyslíte „{name.__class__}“?"
    assert translate(stored(message(HINT.code, "{name}", name=Decimal("1.5"))), "cs") == "; nemyslíte „1,5“?"


def test_a_message_that_the_catalog_does_not_know_stays_english():
    assert translate(plural("unknown", "{n} row", "{n} rows", n=2), "cs") == "2 rows"
    assert translate(Message("Of old.", HINT.code, {"renamed": 1}), "cs") == "Of old."
