"""Choices, ratios and counts in a name or a description."""

import re
from collections.abc import Iterator, Mapping, Sequence

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.labels import Label, fits_parts, label_doubt
from shopcrawl.extraction.prose.passage import WORD, Mention, Passage, pattern
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.values.choices import spellings_of
from shopcrawl.extraction.values.counts import counted_thing
from shopcrawl.extraction.values.parts import entries_of

_RATIO = re.compile(r"[0-9][0-9 .,]{0,14}: ?[0-9]+(?:[.,][0-9]+)?")
_JOINED_BEFORE = r"(?:[^\W\d_]{3}[/&+-]|[^\W\d_] ?[/&] |<<values.and|values.or>> )\Z"
_JOINED_AFTER = r"[/&+-][^\W\d_]| [/&] | <<values.and|values.or>> "


def find_choices(
    passage: Passage, parameters: Mapping[str, Parameter], labels: Sequence[Label]
) -> Iterator[Mention]:
    found = [
        (key, each)
        for key, parameter in parameters.items()
        if parameter.choices
        for each in spellings_of(parameter.choices).find(passage.text, passage.folded)
    ]
    for key, mention in found:
        parameter, (start, end) = parameters[key], mention.span()
        beside = [each for each in labels if each.value_at == start or each.start == end + 1]
        label = next((each for each in beside if key in each.keys), None)
        sharing = {other for other, each in found if each.start() < end and start < each.end()} - {key}
        if not label and (_needs_label(passage, mention) or any(sharing & set(each.keys) for each in beside)):
            continue
        if label and label.start > start and passage.folded[end] != " ":
            label = None
        printed = passage.text[label.start : label.end] if label else None
        if label and parameter.multiple and label.start < start:
            end = next(stop for _, stop in passage.sentences() if stop >= end)
        if not (read := parameter.read(passage.finding(start, end, printed), passage.language)):
            continue
        doubt = read.note or _joined_doubt(passage, start, end)
        if label:
            first, last = min(start, label.start), max(end, label.end)
            doubt = doubt or passage.hedge(first, last) or label_doubt(passage, first, parameter)
            # bílá barva rámu
            if label.start > start and fits_parts(parameter) and passage.names_part(passage.clause_after(last)[:14]):
                doubt = doubts.OF_OTHER_THING
            if not parameter.multiple or label.start < start:
                yield Mention(key, read, doubt)
        elif passage.is_name or _is_code(passage.text[start:end]):
            doubt = doubts.UNLABELLED if sharing else doubt or _bare_doubt(passage, parameter, start, end)
            yield Mention(key, read, doubt)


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
        return doubts.UNLABELLED if is_unit or is_foreign else passage.hedge(start, end)
    if fits_parts(parameter) and len(WORD.findall(fold(parameter.name))) > 1:
        return doubts.UNLABELLED  # The strap's colour is not the watch's.
    is_last = not re.match(r" [^\W\d_]", after)
    doubt = passage.hedge(start, end)
    # A word that closes a name is the product's own, whatever that is meant for: Pouzdro pro Vega 12 černé.
    if doubt is doubts.OF_OTHER_THING and is_last and not pattern(r" \+ |<<gifts>>").search(passage.folded):
        doubt = None
    if not is_last and (passage.names_part(after[:14]) or pattern("<<values.with>> \\Z").search(passage.folded[:start])):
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


def find_counts(passage: Passage, parameters: Mapping[str, Parameter]) -> Iterator[Mention]:
    """Each sentence counts by itself, since a description repeats what it has said."""
    for key, parameter in parameters.items():
        thing = counted_thing(parameter.name, parameter.unit) if parameter.type is ValueType.NUMBER else None
        if not thing or not thing.is_code or not thing.mention.search(passage.folded):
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
