"""What a quantity is of, by the words right after it: `200 mg of magnesium` is not `200 mg of zinc`."""

import re
from collections.abc import Sequence

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.page import VisibleText
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.cues import among, clause_after, telling_words, words_before
from shopcrawl.extraction.rules.spec import RuleSpec
from shopcrawl.extraction.rules.spot import Spot

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 3


def complement(visible: VisibleText, end: int) -> list[str]:
    """The words after a quantity, up to the first filler, preposition or number."""
    words = _WORD.findall(visible.text, end, clause_after(visible, end))
    words = words[1:] if words and fold(words[0]) in folded_words("rules", "of") else words
    stops = folded_words("page", "fillers") | folded_words("values", "with") | folded_words("values", "or")
    # The A of vitamin A is no "and".
    ends = (n for n, word in enumerate(words) if word[0].isdigit() or (fold(word) in stops and not _is_letter(word, n)))
    return words[: min(next(ends, len(words)), _MOST_WORDS)]


def is_of_taught(visible: VisibleText, spec: RuleSpec, parameter: Parameter | None, span: tuple[int, int]) -> bool:
    """Whether the quantity's own words say that it is of what the example was of."""
    taught = [phrase.split() for phrase in spec.of]
    if not taught:
        return False
    if own := complement(visible, span[1]):
        return any(_is_same(own, words, _naming(words, parameter)) for words in taught)
    # The thing may stand first: "magnesium 150 mg", "of magnesium it contains 150 mg".
    before = [word for word in words_before(visible, span[0]) if not _is_containing(word)]
    things = (_naming(words, parameter) or words[-1:] for words in taught)
    return is_substance(spec, parameter) and any(_within(thing, before[: len(thing)]) for thing in things)


def is_substance(spec: RuleSpec, parameter: Parameter | None) -> bool:
    """Whether only the words after the example said what it is, as they do after "contains"."""
    named = any(_naming(phrase.split(), parameter) for phrase in spec.of)
    return bool(spec.of) and (named or any(map(_is_containing, spec.before)))


def by_complement(visible: VisibleText, spec: RuleSpec, parameter: Parameter | None, spot: Spot) -> Spot:
    """Less sure of an amount of another substance, or of one that does not say of what."""
    if not is_substance(spec, parameter) or is_of_taught(visible, spec, parameter, (spot.start, spot.end)):
        return spot
    if complement(visible, spot.end):
        return spot.weighed(0.7 if names_substance(visible, spec, parameter, spot) else 0.4, notes.OF_OTHER_THING)
    is_labelled = among(_things(spec, parameter), telling_words(spot.label or ""))
    return spot if is_labelled else spot.weighed(0.8, notes.OF_WHAT_UNSAID)


def names_substance(visible: VisibleText, spec: RuleSpec, parameter: Parameter | None, spot: Spot) -> bool:
    """Whether the taught substance is named near the amount, in whatever words."""
    near = complement(visible, spot.end) + words_before(visible, spot.start)
    return is_substance(spec, parameter) and among(_things(spec, parameter), near)


def _things(spec: RuleSpec, parameter: Parameter | None) -> list[str]:
    return [word for phrase in spec.of for word in _naming(phrase.split(), parameter) or phrase.split()[-1:]]


def _is_same(own: Sequence[str], taught: Sequence[str], naming: Sequence[str]) -> bool:
    """Words may be left out or follow. A new one in front makes another thing: citrate of magnesium."""
    if not among(taught, own[:1]):
        return False
    return _within(naming or taught, own) or (_within(own, taught) and among(taught[-1:], own))


def _naming(words: Sequence[str], parameter: Parameter | None) -> list[str]:
    """Those of the words that are in the parameter's name. A letter after them stays: vitamin C."""
    names = telling_words(" ".join(parameter.labels)) if parameter else []
    named = [word for word in words if among(names, [word])]
    return named and named + [word for word in words if len(word) <= 3 and word.isupper() and word not in named]


def _within(words: Sequence[str], others: Sequence[str]) -> bool:
    return all(among([word], others) for word in words)


def _is_containing(word: str) -> bool:
    return fold(word) in folded_words("rules", "containing")


def _is_letter(word: str, number: int) -> bool:
    return number > 0 and len(word) == 1 and word.isupper()
