"""Choices, ratios and counts in a name or a description."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.labels import Label, fits_parts, label_doubt
from shopcrawl.extraction.prose.passage import WORD, Mention, Passage, pattern
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.values.choices import Choices, Spellings
from shopcrawl.extraction.values.counts import Thing, counted_thing
from shopcrawl.extraction.values.parts import entries_of
from shopcrawl.extraction.vocabulary import rival_choices, spelled_choices

_NEXT_WORD = 14
_RATIO = re.compile(r"[0-9][0-9 .,]{0,14}: ?[0-9]+(?:[.,][0-9]+)?")
_JOINED_BEFORE = r"(?:[^\W\d_]{3}[/&+-]|[^\W\d_] ?[/&] |<<values.and|values.or>> )\Z"
_JOINED_AFTER = r"[/&+-][^\W\d_]| [/&] | <<values.and|values.or>> "


def find_choices(
    passage: Passage, parameters: Mapping[str, Parameter], labels: Sequence[Label], wanted: Set[str]
) -> Iterator[Mention]:
    choosing = {key: each for key, each in parameters.items() if each.choices}
    for key in (key for key in choosing if key in wanted):
        parameter, own = choosing[key], [each for each in labels if key in each.keys]
        if not own and not passage.is_name and not _is_kind(parameter):
            continue
        for found in _spellings(parameter.choices).find(passage.text, passage.folded):
            start, end = found.span()
            beside = (each for each in own if each.value_at == start or passage.folded[end : each.start] == " ")
            if label := next(beside, None):
                yield _labelled(passage, key, parameter, found, label)
            elif not _needs_label(passage, found) and (passage.is_name or _is_code(passage.text[start:end])):
                others = {
                    other for other, each in choosing.items() if found["spelling"] in _spellings(each.choices).meanings
                }
                others.discard(key)
                if not any(
                    others.intersection(each.keys) for each in labels if start == each.value_at or end + 1 == each.start
                ):
                    doubt = doubts.UNLABELLED if others else _bare_doubt(passage, parameter, start, end)
                    yield _mention(
                        passage,
                        key,
                        parameter,
                        passage.finding(start, end),
                        _joined_doubt(passage, start, end) or doubt,
                    )


@lru_cache(maxsize=1024)
def _spellings(choices: Choices) -> Spellings:
    """With the choices that the catalog lacks, since red is a rival of black even where it is not offered."""
    return Spellings(spelled_choices(choices) + rival_choices(choices))


def _mention(passage: Passage, key: str, parameter: Parameter, finding: Finding, doubt: Message | None) -> Mention:
    read = parameter.read(finding, passage.language)
    return Mention(key, read, read.note or doubt) if read else Mention(key, finding, doubts.RIVALLED)


def _labelled(passage: Passage, key: str, parameter: Parameter, found: re.Match[str], label: Label) -> Mention:
    (start, end), is_leading = found.span(), label.start < found.start()
    if parameter.multiple and is_leading:
        end = next(stop for _, stop in passage.sentences() if stop >= end)
    first, last = min(start, label.start), max(end, label.end)
    doubt = _joined_doubt(passage, start, end) or passage.hedge(first, last) or label_doubt(passage, first, parameter)
    # bílá barva rámu
    if not is_leading and fits_parts(parameter) and passage.names_part(passage.clause_after(last)[:_NEXT_WORD]):
        doubt = doubts.OF_OTHER_THING
    if parameter.multiple and not is_leading:
        doubt = doubts.RIVALLED
    following = _spellings(parameter.choices).find(passage.text[end + 2 : end + 30], passage.folded[end + 2 : end + 30])
    if passage.folded[end : end + 2] == ", " and any(not each.start() for each in following):
        doubt = doubts.RIVALLED
    return _mention(passage, key, parameter, passage.finding(start, end, passage.text[label.start : label.end]), doubt)


def _is_kind(parameter: Parameter) -> bool:
    """Whether its choices tell the parameter even in a description, as those of a panel's type or a ratio do."""
    return bool(pattern("<<kinds>>").search(fold(parameter.name))) or ":" in parameter.choices[0][0]


def _needs_label(passage: Passage, mention: re.Match[str]) -> bool:
    """A letter, a number or a short word says nothing by itself."""
    printed = passage.text[mention.start() : mention.end()]
    if ":" in printed:
        return False
    return len(re.sub(r"[\W\d]", "", printed)) < (2 if printed.isupper() else 3)


def _is_code(printed: str) -> bool:
    """As IPS and 16:9 are."""
    return ":" in printed or printed.isupper()


def _joined_doubt(passage: Passage, start: int, end: int) -> Message | None:
    before = passage.folded[max(0, start - 12) : start]
    is_joined = pattern(_JOINED_BEFORE).search(before) or pattern(_JOINED_AFTER).match(passage.folded, end)
    return doubts.RIVALLED if is_joined else None


def _bare_doubt(passage: Passage, parameter: Parameter, start: int, end: int) -> Message | None:
    printed, after = passage.text[start:end], passage.clause_after(end)
    if parameter.multiple:
        return doubts.UNLABELLED
    if _is_code(printed):
        is_unit = len(printed) < 3 and re.search(r"[0-9]{3} \Z", passage.folded[:start])  # 650 VA
        is_foreign = pattern("<<for_screens>>").search(passage.name.folded)
        is_told = passage.is_name or _is_kind(parameter)
        return doubts.UNLABELLED if is_unit or is_foreign or not is_told else passage.hedge(start, end)
    if fits_parts(parameter) and len(WORD.findall(fold(parameter.name))) > 1:
        return doubts.UNLABELLED  # The strap's colour is not the watch's.
    is_last = not re.match(r" [^\W\d_]", after)
    doubt = passage.hedge(start, end)
    # A word that closes a name is the product's own, whatever that is meant for: Pouzdro pro Vega 12 černé.
    if doubt is doubts.OF_OTHER_THING and is_last and not pattern(r" \+ |<<gifts>>").search(passage.folded):
        doubt = None
    if not is_last and (
        passage.names_part(after[:_NEXT_WORD]) or pattern("<<values.with>> \\Z").search(passage.folded[:start])
    ):
        return doubts.OF_OTHER_THING
    # Capitalised, it may be of a brand or a series: Black Diamond.
    return doubt or (None if is_last or printed.islower() else doubts.UNLABELLED)


def find_ratios(passage: Passage, parameters: Mapping[str, Parameter], labels: Sequence[Label]) -> Iterator[Mention]:
    for label in labels:
        for key in (key for key in label.keys if parameters[key].type is ValueType.RATIO):
            found = _RATIO.match(passage.folded, label.value_at)
            finding = found and passage.finding(*found.span(), passage.text[label.start : label.end])
            if finding and (read := parameters[key].read(finding, passage.language)):
                doubt = passage.hedge(label.start, label.end) or passage.hedge(label.value_at, label.value_at)
                yield Mention(key, read, doubt or label_doubt(passage, label.start, parameters[key]))


def coded_thing(parameter: Parameter) -> Thing | None:
    """What the parameter counts, if that is a port or the like."""
    thing = counted_thing(parameter.name, parameter.unit) if parameter.type is ValueType.NUMBER else None
    return thing if thing and thing.is_code else None


def find_counts(passage: Passage, parameters: Mapping[str, Parameter]) -> Iterator[Mention]:
    """Each sentence counts by itself, since a description repeats what it has said."""
    for key, parameter in parameters.items():
        if not (thing := coded_thing(parameter)) or not thing.mention.search(passage.folded):
            continue
        for start, end in passage.sentences():
            entries = [each for each in entries_of(passage.text[start:end]) if thing.mention.search(fold(each))]
            if not (counted := [each for each in entries if re.search(r"(?<![\w.,])[0-9]+ ?[x×]", each)]):
                continue
            first = passage.text.index(counted[0], start)
            last = passage.text.rindex(counted[-1], start, end) + len(counted[-1])
            if read := parameter.read(passage.finding(first, last), passage.language):
                is_foreign = pattern("<<for_screens|values.accessories>>").search(passage.name.folded)
                hedged = pattern("<<denials|options|limits|meant_for>>").search(fold(" ".join(counted)))
                doubt = doubts.OF_OTHER_THING if is_foreign else doubts.HEDGED if hedged else None
                yield Mention(key, read, read.note or doubt)
