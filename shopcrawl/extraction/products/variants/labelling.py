"""Completes from the pickers the options that a page's data gives without labels, or not at all."""

from dataclasses import replace

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Options
from shopcrawl.extraction.products.variants.axes import label_for
from shopcrawl.extraction.products.variants.choices import variant_of
from shopcrawl.extraction.products.variants.model import Variant
from shopcrawl.extraction.products.variants.pickers import find_pickers


def with_labels(page: Page, variants: list[Variant]) -> list[Variant]:
    """The label of the picker that offers an option's values, else "Varianta" with its number."""
    if len(variants) > 1 and not any(each.options for each in variants):
        variants = _with_picked_options(page, variants)
    printed_values = {each.text for picker in page.once(find_pickers) if picker.name != "id" for each in picker.choices}
    variants = [replace(each, options=_rejoined(each.options, printed_values)) for each in variants]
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


def _rejoined(options: Options, printed: set[str]) -> Options:
    """A title such as "S / M / černá" was cut at each slash. A picker tells that "S / M" is one value."""
    values = [value for _, value in options]
    if any(label for label, _ in options) or printed.issuperset(values):
        return options
    joined = []
    while values:
        count = next((n for n in range(len(values), 1, -1) if " / ".join(values[:n]) in printed), 1)
        joined.append(" / ".join(values[:count]))
        values = values[count:]
    # One list of whole variants says nothing of the options.
    return tuple(("", value) for value in joined) if len(joined) > 1 else options


def _with_picked_options(page: Page, variants: list[Variant]) -> list[Variant]:
    """From a picker whose choices carry the variants' codes."""
    for picker in page.once(find_pickers):
        by_code = {str(code): each for each in picker.choices for code in each.node.element.attrib.values() if code}
        choices = [by_code.get(each.sku) or by_code.get(each.id) or by_code.get(each.gtin) for each in variants]
        if len({each.text for each in choices if each}) == len(variants):
            picked = [variant_of(page, picker, each) for each in choices if each]
            pairs = zip(variants, picked, strict=True)
            return [replace(each, options=one.options, selected=one.selected) for each, one in pairs]
    return variants


def _labels_offering(page: Page, values: set[str]) -> list[str]:
    return [
        picker.label
        for picker in page.once(find_pickers)
        # "Title" is what Shopify calls an option that the shop has not named.
        if picker.label not in ("", "Title")
        and values <= {text.casefold() for each in picker.choices for text in (each.value, each.text)}
    ]
