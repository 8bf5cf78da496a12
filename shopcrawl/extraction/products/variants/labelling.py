"""Labels for options that a page's data gives only as values."""

from dataclasses import replace

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.variants.axes import label_for
from shopcrawl.extraction.products.variants.model import Variant
from shopcrawl.extraction.products.variants.pickers import find_pickers


def with_labels(page: Page, variants: list[Variant]) -> list[Variant]:
    """The label of the picker that offers an option's values, else "Varianta" with its number."""
    unlabelled: dict[int, set[str]] = {}
    for variant in variants:
        for place, (label, value) in enumerate(variant.options):
            if not label:
                unlabelled.setdefault(place, set()).add(value.casefold())
    taken = {label for variant in variants for label, _ in variant.options}
    plain, labels = label_for("variant", page.language), {}
    for place, values in unlabelled.items():
        printed = (label for label in _labels_offering(page, values) if label not in taken)
        labels[place] = next(printed, plain if len(unlabelled) == 1 else f"{plain} {place + 1}")
        taken.add(labels[place])
    return [
        replace(
            each, options=tuple((label or labels[place], value) for place, (label, value) in enumerate(each.options))
        )
        for each in variants
    ]


def _labels_offering(page: Page, values: set[str]) -> list[str]:
    return [
        picker.label
        for picker in page.once(find_pickers)
        if picker.label and values <= {text.casefold() for each in picker.choices for text in (each.value, each.text)}
    ]
