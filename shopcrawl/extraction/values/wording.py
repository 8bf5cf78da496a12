"""Values that are words: placeholders, yes and no, and choices."""

import re
from decimal import Decimal
from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.model import Converted
from shopcrawl.extraction.values.units import plain
from shopcrawl.extraction.values.vocabulary import any_of, listed, pattern, stands_before

Choices = tuple[tuple[str, tuple[str, ...]], ...]

_FILLERS = " -_.?/*…:()[]\u200b"
_YES = r"(?:<<yes>>|[✓✔✅☑√🗸])"
_NO = r"(?:<<no>>|[✗✘✕✖❌❎☒])"
_SPACED_PLUSES = re.compile(r"(?<=\A[A-Z])(?: ?(?:\+|plus\b))+(?! ?\w)")  # A ++
_LONE_SIGNS = {"1": True, "+": True, "•": True, "●": True, "0": False, "x": False, "×": False}


def simplified(text: str) -> str:
    return " ".join(fold(plain(text)).split())


def is_placeholder(text: str) -> bool:
    """True for what shops print where they have no value: nothing, a dash, `n/a`."""
    core = simplified(text).strip(_FILLERS)
    return not core or core in listed("placeholders")


def read_boolean(text: str, *, typed: bool = False) -> Converted | None:
    folded = simplified(text).replace("\ufe0f", "")
    if folded in _LONE_SIGNS:
        return _boolean(_LONE_SIGNS[folded], doubts.CROSS_OR_TICK if folded == "x" else None)
    no = pattern(_NO).match(folded)
    answer = no or pattern(_YES).match(folded)
    if not answer:
        return None
    rest = folded[answer.end() :]
    if pattern(_YES if no else _NO).search(rest):
        return _boolean(not no, doubts.YES_AND_NO)
    if pattern("<<optional>>").search(rest):
        return _boolean(not no, doubts.OPTIONAL)
    # No Frost is a feature, not an answer.
    if no and answer[0].isalpha() and re.match(r"(?:[ -]|\. )\w", rest):
        return _boolean(False, doubts.NO_IN_NAME)
    return _boolean(not no, doubts.MORE_THAN_VALUE if typed and rest.strip(".!") else None)


def _boolean(answer: bool, doubt: Message | None) -> Converted:
    return Converted((Decimal(answer),), value="yes" if answer else "no", doubt=doubt)


def read_choice(text: str, choices: Choices, *, typed: bool = False) -> Converted | None:
    by_spelling, spelling = _spellings(choices)
    text = _SPACED_PLUSES.sub(lambda found: "+" * len(re.findall(r"\+|plus", found[0])), text)
    folded = simplified(text)
    if folded in by_spelling:
        return _choice(by_spelling[folded], None)
    if not choices or is_placeholder(text):
        return None
    # In a sentence, the article "a" is not the class A.
    found = [each for each in spelling.finditer(folded) if len(each[0]) > 1 or not text[each.start()].islower()]
    if not found:
        return None
    matches = [choice for each in found for choice in by_spelling[each[0]]]
    if stands_before(r"(?:<<negations>>|<<without>>|<<other_measure>>)[ -]", folded, found[0].start()):
        return _choice(matches, doubts.DENIED_CHOICE)
    rest = spelling.sub(" ", re.sub(r"\([^()]*\)", " ", folded))
    if re.search(r"\w", rest) and pattern(r"[,/+&]|<<or>>|<<and>>|(?<!\S)-\w|\w-(?!\S)").search(rest):
        return _choice(matches, doubts.MORE_THAN_CHOICE)
    return _choice(matches, doubts.MORE_THAN_VALUE if typed else None)


def _choice(matches: list[str], doubt: Message | None) -> Converted:
    distinct = list(dict.fromkeys(matches))
    several = doubts.several_choices(distinct) if len(distinct) > 1 else None
    return Converted(value=distinct[0], doubt=several or doubt)


@lru_cache(maxsize=256)
def _spellings(choices: Choices) -> tuple[dict[str, list[str]], re.Pattern[str]]:
    by_spelling: dict[str, list[str]] = {}
    for choice, others in choices:
        for spelling in filter(None, map(simplified, (choice, *others))):
            by_spelling.setdefault(spelling, []).append(choice)
    # A is not found in A++, nor 5 in 5.1.
    return by_spelling, re.compile(rf"(?<!\w)(?<![0-9][.,]){any_of(by_spelling)}(?![\w+]|[.,][0-9])")
