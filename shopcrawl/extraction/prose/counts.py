"""Ratios and counts of ports in a name or a description."""

import re
from collections.abc import Iterator, Mapping, Sequence

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.labels import Label, label_doubt
from shopcrawl.extraction.prose.passage import Mention, Passage, pattern
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.values.counts import Thing, counted_thing
from shopcrawl.extraction.values.parts import entries_of

_RATIO = re.compile(r"[0-9][0-9 .,]{0,14}: ?[0-9]+(?:[.,][0-9]+)?")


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
