"""The vocabulary's files agree with each other, in every language."""

import pytest

from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.products.labels.senses import label_senses
from shopcrawl.extraction.values import check_unit
from shopcrawl.extraction.vocabulary.choices import choice_set
from shopcrawl.extraction.vocabulary.kinds import Goods, goods_named, kind_name, meanings_of
from shopcrawl.extraction.vocabulary.meanings import Sense, meanings, qualified, sense_name
from shopcrawl.extraction.vocabulary.phrases import neutral_file, phrases_in

each_language = pytest.mark.parametrize("language", LANGUAGES)


def test_meanings_and_kinds_refer_only_to_what_there_is():
    english = words("en", "meanings")
    for meaning in meanings().values():
        assert meaning.implies <= english["qualifiers"].keys() | english["parts"].keys()
        assert set(meaning.of[:1]) <= meanings().keys()
        assert (meaning.type == "choice") == (meaning.choices in words("en", "choices")["sets"])
        if meaning.unit:
            check_unit(meaning.unit)
    used = {key for kind in neutral_file("kinds") for key in meanings_of(kind)}
    assert used <= meanings().keys()
    assert {each.group for key, each in meanings().items() if key not in used} == {"general"}


@each_language
def test_every_label_leads_to_its_meaning(language):
    labels = [(key, label) for key, meaning in meanings().items() for label in meaning.labels(language)]

    assert {key for key, _ in labels} == meanings().keys()
    assert [(key, label) for key, label in labels if Sense(key) not in label_senses(label)] == []


@each_language
def test_a_composed_name_is_read_back(language):
    for qualifiers in (*words(language, "meanings")["wording"], "door", "inner"):
        sense = Sense("width", frozenset(qualifiers.split()))
        assert label_senses(sense_name(sense, language)) == {sense}


def test_a_heading_adds_nothing_to_a_name_that_ends_with_it():
    for qualifiers, wording in words("cs", "meanings")["wording"].items():
        for key in (key for key, each in meanings().items() if each.labels("cs")[0].endswith(f" {wording}")):
            assert qualified([Sense(key)], frozenset(qualifiers.split())) == {Sense(key)}


@each_language
def test_every_spelling_is_read_as_its_choice(language):
    wrong = []
    for name, entries in words(language, "choices")["sets"].items():
        parameter = Parameter(type="choice", choices=choice_set(name, "cs"))
        for (choice, _), entry in zip(parameter.choices, entries.values(), strict=True):
            read = {each: parameter.convert(each.rstrip("~"), language) for each in phrases_in(entry)}
            wrong += [each for each, found in read.items() if not found or found.doubt or found.value != choice]
    assert wrong == []


@each_language
def test_every_kind_is_known_by_its_name(language):
    assert [kind for kind in neutral_file("kinds") if goods_named(kind_name(kind, language)) != Goods(kind)] == []
