"""Quantities in a name or a description: beside a label, or in a unit that tells the parameter."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import Message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.counts import coded_thing
from shopcrawl.extraction.prose.labels import Label, label_doubt
from shopcrawl.extraction.prose.passage import Mention, Passage, pattern
from shopcrawl.extraction.values import Quantity, ValueType, dimension_of
from shopcrawl.extraction.values.context import TWO_NUMBERS
from shopcrawl.extraction.values.units import catalog_unit

# Units whose dimension also has measures of quite another size: a diagonal is no width, a response time no warranty.
_OWN_KINDS = {"inch": "diagonal", "Hz": "refresh", "ms": "response"}
_OF_SCREENS = ("diagonal", "refresh", "response", "resolution")
_SCREEN_SIDES = frozenset((768, 1024, 1080, 1280, 1366, 1440, 1920, 2160, 2560, 3440, 3840, 5120))
_TELLING_ANYWHERE = ("diagonal", "resolution", "refresh", "luminance")
"""The kinds that need no label even in a description."""
_TELLING_UNITS = r"""[0-9][ -]?(?:["']|<<inches>>|hz|cd/|nit|[x×] ?[0-9]{3})"""


class Measures:
    def __init__(self, parameters: Mapping[str, Parameter], labels: Mapping[str, tuple[str, ...]]) -> None:
        measured = {key: each for key, each in parameters.items() if each.type in MEASURED}
        self._parameters = {key: each for key, each in measured.items() if not coded_thing(each)}
        self._by_kind: dict[str, list[str]] = {}
        self._plain: set[str] = set()
        """Those that a unit means where nothing else is said: the volume, but not the tank's volume."""
        for key, parameter in self._parameters.items():
            kind = "diagonal" if _is_plain(labels[key], "diagonal") else _kind_of_parameter(parameter)
            # Sides with no unit may as well be a mount's.
            if kind and (parameter.unit or _is_plain(labels[key], kind)):
                self._by_kind.setdefault(kind, []).append(key)
        for kind, keys in self._by_kind.items():
            by_name = [key for key in keys if _is_plain((parameters[key].name,), kind)]
            self._plain.update(by_name or (key for key in keys if _is_plain(labels[key], kind)))

    def find(self, passage: Passage, labels: Sequence[Label], wanted: Set[str]) -> Iterator[Mention]:
        if not (wanted := wanted & self._parameters.keys()):
            return
        places = [each.start for each in labels if wanted.intersection(each.keys)]
        if passage.is_screen and any(wanted.intersection(self._by_kind.get(kind, ())) for kind in _TELLING_ANYWHERE):
            places += [found.start() for found in pattern(_TELLING_UNITS).finditer(passage.folded)]
        quantities = passage.quantities(None if passage.is_name else places)
        leading, starts = {each.value_at: each for each in labels}, {each.start for each in quantities}
        trailing = {each.start - 1: each for each in labels if each.value_at not in starts}
        for quantity in quantities:
            beside = filter(None, (leading.get(quantity.start), trailing.get(quantity.end)))
            labelled = next(filter(None, (self._labelled(passage, quantity, each) for each in beside)), None)
            yield from labelled or self._bare(passage, quantity)

    def _labelled(self, passage: Passage, quantity: Quantity, label: Label) -> list[Mention]:
        is_leading = label.start < quantity.start
        if not is_leading and (not quantity.dimension or passage.folded[quantity.end] != " "):
            return []
        # A bracket after the label may give the unit, or the order of the sides.
        printed = passage.text[label.start : max(label.end, passage.text.rfind(")", label.end, quantity.start) + 1)]
        finding = passage.finding(quantity.start, quantity.end, printed)
        own = (key for key in label.keys if key in self._parameters)
        read = {key: found for key in own if (found := self._parameters[key].read(finding, passage.language))}
        start, end = min(label.start, quantity.start), max(label.end, quantity.end)
        mentions, is_bare = [], quantity.form == "number" and not quantity.unit and "(" not in printed
        for key, found in read.items():
            doubt = found.note or passage.hedge(start, end) or passage.hedge(quantity.start, quantity.end)
            doubt = doubt or label_doubt(passage, start, self._parameters[key]) or _follower_doubt(passage, end)
            doubt = doubt or (doubts.QUALIFIED if spelling_of(printed).aside else None)
            if is_bare and not self._is_count(passage, key, printed, quantity.end):
                continue
            mentions.append(Mention(key, found, doubts.UNLABELLED if len(read) > 1 else doubt))
        return mentions

    def _is_count(self, passage: Passage, key: str, label: str, end: int) -> bool:
        """A bare number beside a mere noun may be a model's, or count the next word: speaker 1217, core 12 threads."""
        is_named = pattern("<<values.count_of>>").search(fold(label)) or fold(label) == fold(self._parameters[key].name)
        return bool(is_named) and not re.match(r"[ -]?[a-z]{3}", passage.text[end : end + 4])

    def _bare(self, passage: Passage, quantity: Quantity) -> Iterator[Mention]:
        kind = _kind_of(quantity) or ""
        keys = self._by_kind.get(kind, [])
        plain = [key for key in keys if key in self._plain]
        for key in plain or keys[:1] * (len(keys) == 1 and passage.is_name):
            finding = passage.finding(quantity.start, quantity.end)
            if found := self._parameters[key].read(finding, passage.language):
                is_telling = passage.is_screen and key in plain if kind in _OF_SCREENS else keys == plain
                is_telling = is_telling and (passage.is_name or kind in _TELLING_ANYWHERE)
                doubt = found.note or _bare_doubt(passage, quantity, kind) if is_telling else doubts.UNLABELLED
                yield Mention(key, replace(found, note=None), doubt, passage.is_name or kind in _TELLING_ANYWHERE)


def _bare_doubt(passage: Passage, quantity: Quantity, kind: str) -> Message | None:
    if doubt := passage.hedge(quantity.start, quantity.end) or _follower_doubt(passage, quantity.end):
        return doubt
    name, before = passage.name.folded, passage.clause_before(quantity.start)
    if re.search(r"(?<!\w)[0-9]{1,3} \Z", before) and re.match(r"[0-9](?![0-9.,])", passage.text[quantity.start :]):
        return TWO_NUMBERS  # The decimal mark may have been lost: 31 5 Zoll.
    if kind in _OF_SCREENS:
        near = f"{before[-30:]} {passage.clause_after(quantity.end)[:15]}"
        is_foreign = pattern("<<for_screens>>").search(name) or pattern("<<for_screens|not_screens>>").search(near)
        return doubts.OF_OTHER_THING if is_foreign or re.search(r"[0-9] ?v[ /~]+\Z", before) else None
    is_pack = re.search(
        r"[0-9] ?(?:[x×*]|\w{2,3} [x×]) ?[0-9]", before[-8:] + passage.folded[quantity.start : quantity.end]
    )
    is_code = re.search(r"\w[./-]\Z", before) or re.match(r"[.-]\w", passage.folded[quantity.end :])
    if (
        is_pack
        or is_code
        or (passage.is_name and pattern("<<values.with>>").search(before) and passage.names_part(before))
    ):
        return doubts.OF_OTHER_THING
    if re.fullmatch("[0-9.,]+ ?L", passage.text[quantity.start : quantity.end]):
        # So printed, it is also a size or a part of a model's name.
        return None if pattern("<<vessels>>").search(name) else doubts.UNLABELLED
    if kind == "mass":
        # The kilograms of a washer or a holder are its load.
        is_content = pattern("<<weighed>>").search(name) or (
            quantity.unit == "g" and not pattern("<<loaded>>").search(name)
        )
        return None if is_content else doubts.UNLABELLED
    return None


def _follower_doubt(passage: Passage, end: int) -> Message | None:
    """`2 l nádoba`, `5 kg s podstavcem`, `8 + 4 GB`"""
    after = passage.clause_after(end)
    if pattern(r" ?\(?<<specs.including|values.without|values.per>> <<specs.parts|parts>>").match(after):
        return doubts.OF_OTHER_THING
    if pattern(r" <<parts>>").match(after):
        return doubts.OF_OTHER_THING
    return doubts.RIVALLED if re.match(r" ?[/+] ?[0-9.,]+ ?(?:\Z|[/+])", after) else None


def _kind_of(quantity: Quantity) -> str | None:
    if quantity.form == "dimensions":
        sides = [each.number for each in quantity.amounts]
        is_pixels = quantity.unit == "px" or (not quantity.unit and not _SCREEN_SIDES.isdisjoint(sides))
        return "resolution" if is_pixels and len(sides) == 2 else None
    return _OWN_KINDS.get(quantity.unit or "", quantity.dimension)


@lru_cache(maxsize=8192)
def _kind_of_parameter(parameter: Parameter) -> str | None:
    dimension = dimension_of(parameter.unit) if parameter.unit else None
    if parameter.type is ValueType.DIMENSIONS:
        return "resolution" if dimension in ("pixels", None) else None
    return _OWN_KINDS.get(catalog_unit(parameter.unit).name, dimension) if parameter.unit else None


@lru_cache(maxsize=16_384)
def _is_plain(labels: tuple[str, ...], kind: str) -> bool:
    names = (" ".join(each.words + each.aside) for each in map(spelling_of, labels))
    return not folded_words("prose", f"plain_{kind.replace(' ', '_')}").isdisjoint(names)
