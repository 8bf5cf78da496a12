"""Why a row with a parameter's label may still not hold the product's value."""

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.outline import phrases
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import ValueType, dimension_of
from shopcrawl.extraction.values.vocabulary import pattern

NEAR_SECTIONS = 2
_STEM = 5
_OF_A_PARCEL = ("mass", "length", "volume")


def speaks_of_parcel(text: str) -> bool:
    return bool(phrases("packaging").search(fold(text)))


def speaks_of_extra(page: Page, text: str) -> bool:
    """Whether a text speaks of a gift or of another model, and that is not what the page sells."""
    found = phrases("extras").search(fold(text))
    return found is not None and found[0] not in fold(page.name)


def is_parcels(row: Row, parameter: Parameter) -> bool:
    """Whether the row measures the packaging, under a label that would fit the product."""
    if not _is_bulk(parameter) or speaks_of_parcel(parameter.name):
        return False
    sections = (section for section in row.sections[:NEAR_SECTIONS] if not _names_two_things(section))
    return speaks_of_parcel(" ".join((*spelling_of(row.label).aside, *sections)))


def section_doubt(page: Page, row: Row, parameter: Parameter) -> Message | None:
    label = fold(spelling_of(row.label).name)
    if row.section and speaks_of_extra(page, row.section):
        return message(
            "spec.of_other_thing",
            "The row stands under '{section}', so it may be about another thing.",
            section=row.section,
        )
    if not (_is_bulk(parameter) or listed("generic").fullmatch(label) or listed("amounts").fullmatch(label)):
        return None
    headline = fold(page.name)
    fits_parts = listed("generic").search(label) or listed("amounts").search(label)
    own_names = fold(f"{parameter.name} {row.label}")
    for number, section in enumerate(row.sections[:NEAR_SECTIONS]):
        part = listed("parts").search(fold(section)) if number == 0 and fits_parts else None
        # A battery's weight is the product's weight where the product is a battery.
        of_part = (
            part and part[0] not in own_names and not headline.startswith(part[0]) and headline not in fold(section)
        )
        if of_part or (speaks_of_parcel(section) and not speaks_of_parcel(parameter.name)):
            return message(
                "spec.of_part",
                "The row stands under '{section}', so it may not be about the whole product.",
                section=section,
            )
    return None


def value_doubt(finding: Finding, parameter: Parameter) -> Message | None:
    text, label = fold(finding.text), fold(spelling_of(finding.label or "").name)
    if finding.numbers and not finding.value and parameter.type is not ValueType.PRICE:
        # Brackets mostly explain: 9 W (equivalent to 60 W).
        stated = text.partition("(")[0]
        other = pattern("<<other_measure>>").search(stated)
        if other and other[0][:_STEM] not in fold(f"{label} {parameter.name}"):
            return notes.SPEC_OTHER_MEASURE
        is_single = parameter.type is ValueType.NUMBER and listed("exact").fullmatch(label)
        if is_single and pattern("[<>≤≥]|<<bounds>>").search(stated):
            return notes.SPEC_LIMIT
    if not _is_bulk(parameter):
        return None
    if speaks_of_parcel(finding.text) and not speaks_of_parcel(parameter.name):
        return notes.SPEC_WITH_PACKAGING
    if (including := listed("including").search(text)) and listed("parts").search(text, including.end()):
        return notes.SPEC_WITH_ACCESSORY
    return None if all(finding.numbers) else notes.SPEC_ZERO


def _is_bulk(parameter: Parameter) -> bool:
    return parameter.unit is not None and dimension_of(parameter.unit) in _OF_A_PARCEL


def _names_two_things(section: str) -> bool:
    """As the heading `Dimensions and packaging` does."""
    joiners = folded_words("values", "and") | {"&", "/", "+"}
    return "," in section or not joiners.isdisjoint(fold(section).replace("/", " / ").split())
