"""A group of columns as a parameter in the shop's language."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from shopcrawl.base.locales import LANGUAGES
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.products.labels.matching import known_as
from shopcrawl.extraction.products.labels.senses import label_senses
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.vocabulary.choices import choice_set
from shopcrawl.extraction.vocabulary.meanings import Sense, meanings, sense_name
from shopcrawl.shop.proposals.columns import Column
from shopcrawl.shop.proposals.grouping import Group
from shopcrawl.shop.proposals.guessing import choice_parameter, guessed_parameter, measured_parameter

_WORD = re.compile(r"(?<![\w-])[^\W\d_]{4,}(?![\w-])")


def language_of(*name_lists: Iterable[str]) -> str:
    """That of the first list with names that the vocabulary knows; else the first language."""
    for names in name_lists:
        known = {(name.lower(), sense.meaning) for name in names for sense in label_senses(name)}
        votes = Counter(
            language
            for name, key in known
            for language in LANGUAGES
            if name in map(str.lower, meanings()[key].labels(language))
        )
        if votes:
            return max(LANGUAGES, key=votes.__getitem__)
    return LANGUAGES[0]


def names_for(group: Group, language: str) -> list[str]:
    """In the shop's language, the best first. Its own column's name leads, so that its values stay with it."""
    own = [each.name for each in group.columns if each.domain is None]
    meant = [_meant_name(group, group.sense, language)] if group.sense else []
    return [*own, *meant, *(each.full_name for each in group.columns if _is_native(each, language))]


def parameter_of(group: Group, name: str, language: str) -> Parameter:
    meaning = meanings()[group.sense.meaning] if group.sense else None
    if meaning and meaning.choices:
        # Every spelling counts among choices, however rare.
        columns = [[sample for _, sample in each.cells] for each in group.columns]
        meant = choice_parameter(name, choice_set(meaning.choices, language), columns)
    else:
        meant = measured_parameter(name, meaning, group.samples) if meaning else None
    is_native = all(_is_native(each, language) for each in group.columns)
    # Sizes such as XL are of no language.
    are_marks = all(each.text.isupper() and each.text.isalpha() for each in group.samples)
    return meant or guessed_parameter(name, group.samples, may_choose=are_marks or (is_native and not meaning))


def synonyms_for(parameter: Parameter, columns: Sequence[Column]) -> list[str]:
    """The labels that would not lead to it by themselves."""
    missed = (each for each in columns if each.domain is None or not known_as(each.row, {"": parameter}, each.usual))
    return [name for name in dict.fromkeys(each.full_name for each in missed) if name != parameter.name]


def has_foreign_values(group: Group, parameter: Parameter, language: str) -> bool:
    """Whether it would fill the shop with another language's words. Codes and numbers are of no language."""
    if parameter.type is not ValueType.TEXT:
        return False
    foreign = (sample for each in group.columns if not _is_native(each, language) for sample in each.samples)
    return 2 * sum(any(not word.isupper() for word in _WORD.findall(each.text)) for each in foreign) > len(
        group.samples
    )


def _meant_name(group: Group, sense: Sense, language: str) -> str:
    """A feature that sites count is named as a count."""
    meaning = meanings()[sense.meaning]
    typed = measured_parameter("", meaning, group.samples) if meaning.type == "feature" else None
    is_counted = typed is not None and typed.type is ValueType.NUMBER
    return sense_name(Sense(sense.meaning, sense.qualifiers | {"count"}) if is_counted else sense, language)


def _is_native(column: Column, language: str) -> bool:
    return column.language in (language, None)
