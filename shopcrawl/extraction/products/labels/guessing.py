"""The type and unit that a label's values suggest."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import TRUSTED, Finding
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.extraction.values.labels import label_units

_MOST_OF_THEM = 0.8
_CODE = re.compile(r"0\d|\d{7}")


@dataclass(frozen=True)
class Sample:
    label: str
    text: str
    language: str | None


def reads(parameter: Parameter, samples: Sequence[Sample]) -> bool:
    """Whether the parameter reads most of the samples with no doubt."""
    findings = (parameter.read(Finding(each.text, 1, label=each.label), each.language) for each in samples)
    return sum(bool(each and each.relevance >= TRUSTED) for each in findings) >= _MOST_OF_THEM * len(samples)


def guessed_parameter(name: str, samples: Sequence[Sample]) -> Parameter:
    worded = any(not each.text.isdigit() for each in samples)
    if worded and reads(boolean := Parameter(name=name, type=ValueType.BOOLEAN), samples):
        return boolean
    shapes = Counter(filter(None, map(_shape, samples)))
    if shapes.total() >= _MOST_OF_THEM * len(samples) and not listed("code_labels").search(fold(name)):
        (form, unit), _ = shapes.most_common(1)[0]
        for type in (ValueType(form), ValueType.RANGE):
            if reads(measured := Parameter(name=name, type=type, unit=unit), samples):
                return measured
    return Parameter(name=name)


def _shape(sample: Sample) -> tuple[str, str | None] | None:
    """The form (number, range or dimensions) and unit of a text that is mostly one quantity."""
    text = sample.text.partition(" (")[0]
    quantity = next(iter(find_quantities(text, sample.language)), None)
    if quantity is None or 2 * (quantity.end - quantity.start) < len(text) or _CODE.match(text):
        return None
    in_label = label_units(sample.label, sample.language)
    return quantity.form, quantity.unit or (in_label[-1].name if in_label else None)
