"""Variants' options, names and keys."""

import hashlib
import re
from dataclasses import replace
from os.path import commonprefix

from shopcrawl.base.locales import fold
from shopcrawl.extraction.products.item import Options
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.extraction.products.variants.model import Source, Variant

_EDGES = " -–—,:|/"
_LABELLED = re.compile(r"(?:^|[,;/|] ?| - )([^\W\d][^:,;/|]{0,39}): ")
_LONGEST_KEY = 120
_MOST_PROPERTIES = 30


def parse_options(text: str, *, labelled: bool = True) -> Options:
    """From "Barva: černá, Velikost: XL", or with no labels from "černá / XL"."""
    lead, *parts = _LABELLED.split(text)
    if labelled and parts and not lead:
        return tuple((label.strip(), value.strip()) for label, value in zip(parts[::2], parts[1::2], strict=True))
    return tuple(("", value.strip()) for value in text.split(" / ") if value.strip())


def with_whole_values(source: Source) -> Source:
    """In "Kniha: vázaná" and "E-kniha: PDF", what stands before the colon is part of the value, not a label."""
    options = [each.options for each in source.variants]
    labels = {label for each in options for label, _ in each}
    if (
        len(labels) < 2
        or "" in labels
        or any(len(each) != 1 for each in options)
        or any(each.slugs for each in source.variants)
    ):
        return source
    whole = [replace(each, options=(("", ": ".join(each.options[0])),)) for each in source.variants]
    return replace(source, variants=whole)


def with_named_options(source: Source, heading: str) -> Source:
    """Where a source's options do not tell its variants apart, takes them from the names, if those do."""
    variants = source.variants
    names = [each.name for each in variants]
    if len(set(names) - {""}) <= len({each.options for each in variants}):
        return source
    lead = _common_lead([name for name in names if name], (source.name, heading))
    tails = [_unwrapped(name[len(lead) :].strip(_EDGES)) for name in names]
    if gap := next((gap for gap in (", ", " - ", " | ", "/") if _is_grid(tails, gap)), None):
        tails = [tail.replace(gap, " / ") for tail in tails]
    # Names that repeat give only some of the options, such as the sizes of each colour.
    adds = len(set(tails)) < len({(each.options, each.name) for each in variants})
    renamed = [_renamed(each, tail, adds=adds) for each, tail in zip(variants, tails, strict=True)]
    return replace(source, variants=renamed)


def _is_grid(names: list[str], gap: str) -> bool:
    """Whether this mark parts the names into options, as in "černá, S", "černá, M" and "bílá, S"."""
    rows = [name.split(gap) for name in names]
    if len({len(row) for row in rows}) > 1 or any(" / " in name for name in names):
        return False
    return sum(1 < len(set(column)) < len(rows) for column in zip(*rows, strict=True)) > 1


def _renamed(variant: Variant, tail: str, *, adds: bool) -> Variant:
    labels = {value.casefold(): label for label, value in variant.options}
    options = tuple((label or labels.get(value.casefold(), ""), value) for label, value in parse_options(tail))
    kept = tuple(pair for pair in variant.options if adds and pair[1].casefold() not in tail.casefold())
    return replace(variant, options=(*kept, *options) or variant.options)


def _common_lead(names: list[str], parents: tuple[str, ...]) -> str:
    """The product's name, with which all its variants' names start."""
    shared = commonprefix(names)  # noqa: RUF071  These are no paths.
    if parent := next((each for each in parents if each and shared.casefold().startswith(each.casefold())), None):
        return parent
    found = re.match(r".*(?: [-–—|] |, )", shared) or re.match(r".* ", shared)
    is_named = found and any(found[0].split()[0].casefold() in each.casefold() for each in parents)
    return found[0] if found and is_named else ""


def _unwrapped(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text


def full_name(parent: str, options: Options, shown: Options) -> str:
    """The product's name with a variant's options. Where the name spells the shown variant's, they give way."""
    others, added = dict(shown), []
    for label, value in options:
        old = others.get(label, value)
        spelled = re.compile(rf"(?<![\w'’.]){re.escape(old)}(?![\w'’])", re.IGNORECASE)
        if len(old) > 1 and spelled.search(parent):
            parent = parent if old == value else spelled.sub(value.replace("\\", r"\\"), parent, count=1)
        else:
            added.append(value)
    return ", ".join(filter(None, (parent, *added)))


def key_of(options: Options, code: str = "") -> str:
    """Made of the options, which outlast a change of order, price or code. `code` parts variants with equal ones."""
    parts = sorted(f"{label}={value}".casefold() for label, value in options)
    key = "|".join(filter(None, (*parts, code)))
    return key if len(key) <= _LONGEST_KEY else f"{key[:80]}#{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def with_telling_options(variants: list[Variant]) -> list[Variant]:
    """Keeps as options the properties that tell the variants apart. The others become specifications."""
    labels = list(dict.fromkeys(label for each in variants for label, _ in each.options))[:_MOST_PROPERTIES]
    if "" in labels:
        return variants
    varying = [
        label for label in labels if listed("color", "main_size").search(fold(label)) and _count(variants, [label]) > 1
    ]
    for label in labels:
        if _count(variants, [*varying, label]) > _count(variants, varying):
            varying.append(label)

    def split(options: Options, *, kept: bool) -> Options:
        return tuple(pair for pair in options if (pair[0] in varying) == kept)

    return [
        replace(
            each,
            options=split(each.options, kept=True),
            rows=(*each.rows, *(Row(*pair) for pair in split(each.options, kept=False))),
        )
        for each in variants
    ]


def _count(variants: list[Variant], labels: list[str]) -> int:
    return len({tuple(map(dict(each.options).get, labels)) for each in variants})
