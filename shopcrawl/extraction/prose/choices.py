"""Choices in a name or a description."""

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
from shopcrawl.extraction.values.choices import Choices, Spellings, spellings_of
from shopcrawl.extraction.vocabulary import rival_choices, spelled_choices

_NEXT_WORD = 14
_AMOUNT = re.compile(r"(?:[0-9]{1,3} ?[%x×] ?)?")
_JOINED_BEFORE = r"(?:[^\W\d_]{3}[/&+-]|[^\W\d_] ?[/&] |<<values.and|values.or>> )\Z"
_JOINED_AFTER = r"[/&+-][^\W\d_]| [/&] | <<values.and|values.or>> "


class Chooser:
    """Finds the choices of a category's parameters."""

    def __init__(self, parameters: Mapping[str, Parameter]) -> None:
        self._parameters = {key: each for key, each in parameters.items() if each.choices}
        self._spellings = {key: _spellings(each.choices) for key, each in self._parameters.items()}
        self._kinds = {key for key, each in self._parameters.items() if _is_kind(each)}

    def find(self, passage: Passage, labels: Sequence[Label], wanted: Set[str]) -> Iterator[Mention]:
        for key in (key for key in self._parameters if key in wanted):
            own = [each for each in labels if key in each.keys]
            if not own and not passage.is_name and key not in self._kinds:
                continue
            for found in self._spellings[key].find(passage.text, passage.folded):
                if label := next(_beside(passage, found, own), None):
                    yield _labelled(passage, key, self._parameters[key], found, label)
                elif mention := self._bare(passage, key, found, labels):
                    yield mention

    def _bare(self, passage: Passage, key: str, found: re.Match[str], labels: Sequence[Label]) -> Mention | None:
        parameter, (start, end) = self._parameters[key], found.span()
        if _needs_label(passage, found) or not (passage.is_name or _is_code(passage.text[start:end])):
            return None
        others = {other for other, each in self._spellings.items() if found["spelling"] in each.meanings} - {key}
        if any(others.intersection(each.keys) for each in _beside(passage, found, labels)):
            return None
        # The strap's colour is no rival of the plain colour.
        is_shared = any(not _is_of_part(self._parameters[other]) for other in others)
        doubt = doubts.UNLABELLED if is_shared else _bare_doubt(passage, parameter, start, end)
        return _mention(
            passage, key, parameter, passage.finding(start, end), _joined_doubt(passage, start, end) or doubt
        )


def _beside(passage: Passage, found: re.Match[str], labels: Sequence[Label]) -> Iterator[Label]:
    for label in labels:
        is_led = label.value_at <= found.start() and _AMOUNT.fullmatch(passage.folded, label.value_at, found.start())
        if is_led or (label.start == found.end() + 1 and passage.folded[found.end()] == " "):
            yield label


@lru_cache(maxsize=1024)
def _spellings(choices: Choices) -> Spellings:
    """With the choices that the catalog lacks, since red is a rival of black even where it is not offered."""
    return spellings_of(spelled_choices(choices) + rival_choices(choices))


def _is_of_part(parameter: Parameter) -> bool:
    return fits_parts(parameter) and len(WORD.findall(fold(parameter.name))) > 1


def _mention(passage: Passage, key: str, parameter: Parameter, finding: Finding, doubt: Message | None) -> Mention:
    read = parameter.read(finding, passage.language)
    return Mention(key, read, read.note or doubt) if read else Mention(key, finding, doubts.RIVALLED)


def _labelled(passage: Passage, key: str, parameter: Parameter, found: re.Match[str], label: Label) -> Mention:
    (start, end), is_leading = found.span(), label.start < found.start()
    if parameter.multiple and is_leading:
        start, end = label.value_at, next(stop for _, stop in passage.sentences() if stop >= end)
    first, last = min(start, label.start), max(end, label.end)
    doubt = _joined_doubt(passage, start, end) or passage.hedge(first, last) or label_doubt(passage, first, parameter)
    # bílá barva rámu
    if not is_leading and fits_parts(parameter) and passage.names_part(passage.clause_after(last)[:_NEXT_WORD]):
        doubt = doubts.OF_OTHER_THING
    is_share = "%" in passage.folded[label.end : start] and "100" not in passage.folded[label.end : start]
    if (parameter.multiple and not is_leading) or is_share:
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
    if _is_code(printed) and not fits_parts(parameter):
        is_unit = len(printed) < 3 and re.search(r"[0-9]{3} \Z", passage.folded[:start])  # 650 VA
        is_foreign = pattern("<<for_screens>>").search(passage.name.folded)
        is_told = passage.is_name or _is_kind(parameter)
        return doubts.UNLABELLED if is_unit or is_foreign or not is_told else passage.hedge(start, end)
    if _is_of_part(parameter) or not passage.is_name or pattern("<<also_goods>>").fullmatch(fold(printed)):
        return doubts.UNLABELLED
    is_last = not re.match(r" [^\W\d_]", after)
    doubt = passage.hedge(start, end)
    # A word that closes a name is the product's own, whatever that is meant for: Pouzdro pro Vega 12 černé.
    if doubt is doubts.OF_OTHER_THING and is_last and not pattern(r" \+ |<<gifts>>").search(passage.folded):
        doubt = None
    if pattern("<<values.with>> ").search(passage.clause_before(start)[-20:]) and not is_last:
        return doubts.OF_OTHER_THING
    if passage.names_part(after[:_NEXT_WORD]) or pattern("<<coloured_series>>").search(passage.folded):
        return doubts.OF_OTHER_THING
    # Capitalised, it may be of a brand or a series: Black Diamond.
    return doubt or (None if is_last or (start and printed.islower()) else doubts.UNLABELLED)
