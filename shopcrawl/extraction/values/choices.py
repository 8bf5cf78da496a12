"""One of a parameter's choices, or several, in a printed text."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.model import Converted, as_list_value
from shopcrawl.extraction.values.parts import BRACKETS
from shopcrawl.extraction.values.ratios import same_ratio
from shopcrawl.extraction.values.units import plain
from shopcrawl.extraction.values.vocabulary import LETTER, any_of, listed, pattern, stands_before
from shopcrawl.extraction.values.wording import is_placeholder, simplified

Choices = tuple[tuple[str, tuple[str, ...]], ...]

_LONGEST_SPELLING = 80
_SHORTEST_STEM = 3
_SPACED_PLUSES = re.compile(r"(?<=\A[A-Z])(?: ?(?:\+|plus\b))+(?! ?\w)")  # A ++
_SPACED_COLON = re.compile(r"(?<=[0-9]) ?: ?(?=[0-9])")
_BETWEEN = r"[;¦|•·/&+]|,(?![0-9])|(?<![0-9]),|,(?=[0-9]+ ?[x×%])|(?<= )<<and|or>>(?= )"
_DENIAL = r"<<negations|without|other_measure>>[ -]"
_AMOUNT = re.compile(r"(?<![\w.])[0-9]+(?:[.,][0-9]+)? ?(?:%|[x×](?![^\W\d_]))")


class Spellings:
    """All the ways to print a parameter's choices."""

    def __init__(self, choices: Choices) -> None:
        self.meanings: dict[str, list[str]] = {}
        """The choices by their folded spellings."""
        for choice, others in choices:
            for spelling in filter(None, map(simplified, (choice, *others))):
                self.meanings.setdefault(spelling, []).append(choice)
        inflected: dict[str, list[str]] = {}
        for choice, others in choices:
            for form in (form for spelling in (choice, *others) for form in _inflected(spelling)):
                inflected.setdefault(form, []).append(choice)
        self.meanings = inflected | self.meanings
        shade = any_of(listed("shades"))
        # A is not found in A++, nor 5 in 5.1. Only a word for a shade may be glued to a choice: mattschwarz.
        self._pattern = re.compile(
            rf"(?<!\w)(?!(?<=[0-9][.,])[0-9])(?:{shade}(?={LETTER}{{3}}))??(?P<spelling>{any_of(self.meanings)})"
            rf"(?:(?<={LETTER}{{3}}){shade})?(?!\w|(?<=[0-9])[.,][0-9])"
            rf"(?:(?!\+)|(?<={LETTER}{{2}})(?=\+{LETTER}))"
        )

    def find(self, text: str, folded: str) -> Iterator[re.Match[str]]:
        """The mentions of choices. The article "a" is not the class A, and artificial leather is no leather."""
        for found in self._pattern.finditer(folded):
            is_article = len(found[0]) == 1 and text[found.start() : found.end()].islower()
            if not is_article and not stands_before(r"<<other_kind>>[ -]", folded, found.start()):
                yield found

    def of(self, found: re.Match[str]) -> list[str]:
        return self.meanings[found["spelling"]]


spellings_of = lru_cache(maxsize=1024)(Spellings)


def read_choice(text: str, choices: Choices, *, typed: bool = False) -> Converted | None:
    spellings = spellings_of(choices)
    text = _SPACED_PLUSES.sub(lambda found: "+" * len(re.findall(r"\+|plus", found[0])), text)
    text = text if simplified(text) in spellings.meanings else _SPACED_COLON.sub(":", text)
    folded = simplified(text)
    if folded in spellings.meanings:
        return _choice(spellings.meanings[folded], None)
    if not choices or is_placeholder(text):
        return None
    if not (found := list(spellings.find(text, folded))):
        alike = [choice for choice, _ in choices if same_ratio(text, choice)] if ":" in text else []
        return _choice(alike, None) if alike else None
    matches = [choice for each in found for choice in spellings.of(each)]
    if stands_before(_DENIAL, folded, found[0].start()):
        return _choice(matches, doubts.DENIED_CHOICE)
    rest = re.sub(r"\([^()]*\)", " ", _masked(folded, found, " "))
    if re.search(r"\w", rest) and pattern(r"[,/+&]|<<or>>|<<and>>|(?<!\S)-\w|\w-(?!\S)").search(rest):
        return _choice(matches, doubts.MORE_THAN_CHOICE)
    return _choice(matches, doubts.MORE_THAN_VALUE if typed else None)


def read_choices(text: str, choices: Choices, *, typed: bool = False) -> Converted | None:
    """Every choice that a list names, in the catalog's order. An entry that names none is a doubt."""
    spellings, text = spellings_of(choices), plain(text)
    folded = fold(text)
    mentions = list(spellings.find(text, folded))
    named: set[str] = set()
    unsure: list[Message] = []
    for start, end, own in _entries(folded, mentions):
        rest = _masked(folded[start:end], own, " ", start)
        if not own:
            unsure += map(doubts.unknown_choice, filter(None, [unknown_spelling(text[start:end])]))
        elif pattern(rf"{_DENIAL}|<<optional|accessories>>|: ?<<no>>|(?<![\w.,])0 ?[x×%]").search(rest):
            unsure.append(doubts.DENIED_CHOICE)
        else:
            named.update(choice for each in own for choice in spellings.of(each))
            unsure += [doubts.MORE_THAN_VALUE] if typed and re.search(r"\w", rest) else []
    if pattern("<<or>>").search(_masked(folded, mentions, " ")):
        unsure.append(doubts.LISTED_VALUES)
    value = as_list_value(choice for choice, _ in choices if choice in named)
    return Converted(value=value, doubt=next(iter(unsure), None)) if value else None


def unknown_spelling(text: str) -> str | None:
    """The words to ask a person about, without a count or a share. None for a placeholder, a denial or a sentence."""
    spelling = " ".join(_AMOUNT.sub(" ", BRACKETS.sub(" ", text)).split()).strip(" .:-")
    is_denial = pattern("<<no>>").match(fold(spelling))
    return None if is_placeholder(spelling) or is_denial or len(spelling) > _LONGEST_SPELLING else spelling


def _entries(folded: str, mentions: list[re.Match[str]]) -> Iterator[tuple[int, int, list[re.Match[str]]]]:
    """Each entry's span and mentions. Those in brackets only explain one outside them: USB-C (DisplayPort mode)."""
    masked = BRACKETS.sub(lambda found: "\0" * len(found[0]), _masked(folded, mentions, "_"))
    start, waiting = 0, mentions[::-1]
    for end, after in [*(found.span() for found in pattern(_BETWEEN).finditer(masked)), (len(masked), 0)]:
        own = []
        while waiting and waiting[-1].start() < end:
            own.append(waiting.pop())
        yield start, end, [each for each in own if masked[each.start()] != "\0"] or own
        start = after


def _masked(text: str, mentions: list[re.Match[str]], filler: str, offset: int = 0) -> str:
    letters = list(text)
    for each in mentions:
        letters[each.start() - offset : each.end() - offset] = filler * len(each[0])
    return "".join(letters)


def _choice(matches: list[str], doubt: Message | None) -> Converted:
    distinct = list(dict.fromkeys(matches))
    several = doubts.several_choices(distinct) if len(distinct) > 1 else None
    return Converted(value=distinct[0], doubt=several or doubt)


def _inflected(spelling: str) -> Iterator[str]:
    """An adjective's other genders and cases, folded: černá is also černý and černou."""
    for ending, others in _adjective_endings():
        stem = spelling.lower().removesuffix(ending)
        if stem != spelling.lower() and stem.isalpha() and len(stem) >= _SHORTEST_STEM:
            yield from (fold(stem + other) for other in others)


@cache
def _adjective_endings() -> list[tuple[str, list[str]]]:
    files = (words(language, "values") for language in LANGUAGES)
    return [(each, file["adjective_cases"]) for file in files for each in file.get("adjective_endings", ())]
