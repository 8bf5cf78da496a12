"""Upgates' XML of version 2.0. An empty tag erases there, so none is written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.markup import element, with_attributes
from shopcrawl.shop.formats.exporting.output import Job, Notes
from shopcrawl.shop.formats.exporting.slots import as_imported, bare_measure, is_axis, shared
from shopcrawl.shop.formats.kept import UPGATES_PRODUCT, UpgatesProduct
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import SLOT, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import escaped

_UNKNOWN = UpgatesProduct(language="cs")
_NOT_FROM_UPGATES = message(
    "export.upgates_unknown",
    "not imported from an Upgates export, so the file may replace its parameters and hide it in other languages",
)
_DIFFERING = message(
    "export.upgates_variants", "Upgates keeps one value for all variants, so one in which they differ is not delivered"
)
_INCOMPLETE = message(
    "export.upgates_family", "left out, since the product's variants are not all as last imported from Upgates"
)


class _Entry(NamedTuple):
    """A product or a variant, in plain values as a spool takes them."""

    code: str
    gtin: str | None
    brand: str | None
    weight: str | None
    axes: list[tuple[str, str]]
    parameters: list[tuple[str, tuple[str, ...], dict[str, str]]]


def write_upgates(file: BinaryIO, job: Job) -> None:
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<PRODUCTS version="2.0">\n')
    families: dict[str, dict[str, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    with job.spool() as spool:
        for product in job.products():
            kept = UPGATES_PRODUCT.of(product) or _UNKNOWN
            if not kept.active:
                job.notes.add(_NOT_FROM_UPGATES, product.code)
            entry = _entry(product, kept)
            if kept.parent:
                families[kept.parent][kept.family].append(spool.put((tuple(entry), kept.model_dump_json())))
            else:
                pairs = ((name, value) for name, values, _ in entry.parameters for value in values)
                file.write(_product(entry, kept, _parameters(pairs, kept.language)))
        for imports in families.values():
            if members := list(_whole(([spool.get(place) for place in each] for each in imports.values()), job.notes)):
                file.write(_family(members, job.notes))
    file.write(b"</PRODUCTS>\n")


def _entry(product: ShopProduct, kept: UpgatesProduct) -> _Entry:
    """WEIGHT decides the carrier, so only a platform's own weight goes there. A crawled one is a parameter."""
    weight, axes, parameters = None, [], []
    for each in product.attributes:
        if not weight and each.options.get(SLOT) == "weight" and (weight := bare_measure(each, "g")):
            continue
        if kept.parent and is_axis(each):
            axes += [(each.column or each.name, value) for value in as_imported(each).values]
        else:
            parameters.append((each.name, each.values, each.options))
    is_inherited = weight == kept.weight.replace(",", ".")
    return _Entry(product.code, product.gtin, product.brand, None if is_inherited else weight, axes, parameters)


def _whole(imports: Iterable[list[Any]], notes: Notes) -> Iterator[tuple[_Entry, UpgatesProduct]]:
    """A variant that the shop has since deleted would be made anew, and a few cannot speak for all."""
    for records in imports:
        members = [(_Entry(*entry), UpgatesProduct.model_validate_json(kept)) for entry, kept in records]
        if len(members) == members[0][1].variants:
            yield from members
        else:
            for entry, _ in members:
                notes.add(_INCOMPLETE, entry.code)


def _family(members: list[tuple[_Entry, UpgatesProduct]], notes: Notes) -> bytes:
    first, kept = members[0]
    common, differing = shared([[Attribute(*each) for each in entry.parameters] for entry, _ in members])
    for name in differing:
        notes.add(_DIFFERING, of_product(name, kept.parent))
    pairs = [*kept.listed, *((each.name, value) for each in common for value in each.values)]
    variants = (
        f"<VARIANT>{''.join([*_codes(entry), *_parameters(entry.axes, kept.language)])}</VARIANT>"
        for entry, _ in members
    )
    weight = next((each.weight for _, each in members if each.weight), None)
    parent = _Entry(kept.parent, None, first.brand, weight, [], [])
    return _product(parent, kept, [*_parameters(pairs, kept.language), *_wrapped("VARIANTS", list(variants))])


def _product(entry: _Entry, kept: UpgatesProduct, rest: list[str]) -> bytes:
    # Upgates hides a product in each language that has no DESCRIPTION.
    languages = [
        with_attributes("DESCRIPTION", {"language": language}, element("ACTIVE_YN", str(int(is_active))))
        for language, is_active in kept.active.items()
    ]
    brand = [element("MANUFACTURER", entry.brand)] if entry.brand else []
    lines = [*_codes(entry), *brand, *_wrapped("DESCRIPTIONS", languages), *rest]
    return ("  <PRODUCT>\n    " + "\n    ".join(lines) + "\n  </PRODUCT>\n").encode()


def _codes(entry: _Entry) -> list[str]:
    texts = {"CODE": entry.code, "EAN": entry.gtin, "WEIGHT": entry.weight}
    return [element(tag, text) for tag, text in texts.items() if text]


def _parameters(pairs: Iterable[tuple[str, str]], language: str) -> list[str]:
    """Each value has a PARAMETER of its own."""
    of = {"language": language}
    inner = (
        with_attributes("NAME", of, escaped(name)) + with_attributes("VALUE", of, text)
        for name, value in dict.fromkeys(pairs)
        if (text := escaped(value))
    )
    return _wrapped("PARAMETERS", [f"<PARAMETER>{each}</PARAMETER>" for each in inner])


def _wrapped(tag: str, lines: list[str]) -> list[str]:
    return [f"<{tag}>", *(f"  {line}" for line in lines), f"</{tag}>"] if lines else []
