"""The type, unit and choices that values suggest, with the vocabulary's meaning or without one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import Converted, ValueType, dimension_of, find_quantities
from shopcrawl.extraction.values.labels import label_units
from shopcrawl.extraction.vocabulary.choices import Choices
from shopcrawl.extraction.vocabulary.meanings import Meaning

_MOST_OF_THEM = 0.8
_ENOUGH_FOR_MEANING = 0.6
_ENOUGH_FOR_CHOICES = 0.3
_OFTEN_SEVERAL = 0.15
_MOST_CHOICES = 12
_MOST_FILTER_VALUES = 30
_USES_OF_A_CHOICE = 3
_CODE = re.compile(r"0\d|\d{7}")
_CHOICE = re.compile(r"[^,;|/()]{1,30}")
_NOT_METRIC = ("lb", "oz", "inch", "ft", "floz", "gal")
_TYPES = {
    "feature": ("boolean", "number"),
    "count": ("number", "range"),
    "number": ("number", "range"),
    "range": ("number", "range"),
    "dimensions": ("dimensions",),
    "ratio": ("ratio",),
}


class Sample(NamedTuple):
    label: str
    text: str
    language: str | None


@lru_cache(maxsize=50_000)
def _any_reading(parameter: Parameter, sample: Sample) -> Converted | None:
    return parameter.convert(sample.text, sample.language, sample.label)


def reading_of(parameter: Parameter, sample: Sample) -> Converted | None:
    """None unless it is free of doubt."""
    converted = _any_reading(parameter, sample)
    return converted if converted and not converted.doubt else None


def share_read(parameter: Parameter, samples: Sequence[Sample]) -> float:
    return sum(count for each, count in Counter(samples).items() if reading_of(parameter, each)) / len(samples)


def as_filter(parameter: Parameter, printed: Iterable[Sample]) -> Parameter:
    """A number becomes a filter where its values are few enough for a customer to pick from."""
    if parameter.type is not ValueType.NUMBER:
        return parameter
    values = set()
    for reading in filter(None, (reading_of(parameter, each) for each in set(printed))):
        values.add(reading.numbers)
        if len(values) > _MOST_FILTER_VALUES:
            return parameter
    return parameter.model_copy(update={"filter": True}) if len(values) > 1 else parameter


def suitable(candidates: Iterable[Meaning], samples: Sequence[Sample]) -> set[str]:
    """The meanings that the values can be of, as 5000 mAh cannot be a volume. Sure readings count before others."""
    typed = {each.key: list(_typed(each, "", each.unit)) for each in candidates}
    worded = {key for key, parameters in typed.items() if not parameters}
    for read in (reading_of, _any_reading):
        counts = ((key, sum(bool(read(each, one)) for one in samples)) for key in typed for each in typed[key])
        if found := {key for key, count in counts if count >= _ENOUGH_FOR_MEANING * len(samples)}:
            return found | worded
    return worded


def measured_parameter(name: str, meaning: Meaning, samples: Sequence[Sample]) -> Parameter | None:
    """As the vocabulary types it; None for a text or a choice."""
    # Of equally good ones the first wins: a number is a simpler filter than a range.
    typed = _typed(meaning, name, _unit_for(meaning, samples))
    return max(typed, key=lambda each: round(share_read(each, samples), 1), default=None)


def choice_parameter(name: str, choices: Choices, columns: Sequence[Sequence[Sample]]) -> Parameter | None:
    """With those of the choices that are printed; None where too few values are any of them."""
    single = Parameter(name=name, type=ValueType.CHOICE, choices=choices)
    several = single.model_copy(update={"multiple": True})
    fitting = (
        each for each in columns if max(share_read(single, each), share_read(several, each)) >= _ENOUGH_FOR_MEANING
    )
    samples = [sample for each in fitting for sample in each]
    if len(samples) < _ENOUGH_FOR_CHOICES * sum(map(len, columns)):
        return None
    best = several if share_read(several, samples) - share_read(single, samples) > _OFTEN_SEVERAL else single
    readings = filter(None, (reading_of(each, sample) for sample in set(samples) for each in (best, several)))
    seen = {choice.strip() for each in readings for choice in (each.value or "").split("|")}
    return best.model_copy(update={"choices": tuple(each for each in choices if each[0] in seen)})


def guessed_parameter(name: str, samples: Sequence[Sample], *, may_choose: bool = False) -> Parameter:
    """From the values alone. `may_choose` where they are fit to be the shop's choices as they are printed."""
    worded = any(not each.text.isdigit() for each in samples)
    if worded and share_read(boolean := Parameter(name=name, type=ValueType.BOOLEAN), samples) >= _MOST_OF_THEM:
        return boolean
    shapes = Counter(filter(None, map(_shape, samples)))
    if listed("code_labels").search(fold(name)):
        return Parameter(name=name)
    if shapes.total() >= _MOST_OF_THEM * len(samples):
        (form, unit), _ = shapes.most_common(1)[0]
        for type in (ValueType(form), ValueType.RANGE):
            if share_read(measured := Parameter(name=name, type=type, unit=unit), samples) >= _MOST_OF_THEM:
                return measured
    choices = {fold(each.text): each.text for each in reversed(samples)}
    are_few = 1 < len(choices) <= min(_MOST_CHOICES, len(samples) / _USES_OF_A_CHOICE)
    if may_choose and are_few and all(map(_CHOICE.fullmatch, choices)):
        return Parameter(
            name=name, type=ValueType.CHOICE, choices=tuple((each, ()) for each in sorted(choices.values()))
        )
    return Parameter(name=name)


def _typed(meaning: Meaning, name: str, unit: str | None) -> Iterator[Parameter]:
    return (Parameter(name=name, type=ValueType(type), unit=unit) for type in _TYPES.get(meaning.type, ()))


def _unit_for(meaning: Meaning, samples: Sequence[Sample]) -> str | None:
    """A weight or a length is best in the unit that its goods are printed in: grams for headphones."""
    if meaning.group != "general" or not meaning.unit:
        return meaning.unit
    printed = Counter(shape[1] for shape in map(_shape, samples) if shape and shape[1] not in _NOT_METRIC)
    alike = (unit for unit, _ in printed.most_common() if unit and dimension_of(unit) == dimension_of(meaning.unit))
    return next(alike, meaning.unit)


@lru_cache(maxsize=50_000)
def _shape(sample: Sample) -> tuple[str, str | None] | None:
    """The form (number, range or dimensions) and unit of a text that is mostly one quantity."""
    text = sample.text.partition(" (")[0]
    quantity = next(iter(find_quantities(text, sample.language)), None)
    if quantity is None or 2 * (quantity.end - quantity.start) < len(text) or _CODE.match(text):
        return None
    in_label = label_units(sample.label, sample.language)
    return quantity.form, quantity.unit or (in_label[-1].name if in_label else None)
