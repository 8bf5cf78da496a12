"""Texts that mean something else than they read as: a site's own words for a value, and its placeholders."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from shopcrawl.extraction.lessons.reading import Meaning, plain
from shopcrawl.shop.learning.evidence import Chance, Known, Trial

Printed = Sequence[tuple[str, Known]]
_SURE = 0.9
_CHANCE_OF_A_SPELLING = 0.1
_ALWAYS_ENOUGH = 10


def foretold(printed: Printed) -> list[Trial]:
    """Each text's meaning as the products before it have shown it. So a spelling never vouches for itself."""
    seen: dict[str, dict[Meaning, int]] = defaultdict(dict)
    trials = []
    for text, known in printed:
        if earlier := seen[plain(text)]:
            trials.append((max(earlier, key=earlier.__getitem__), known))
        for meaning in known.meanings:
            earlier[meaning] = earlier.get(meaning, 0) + 1
    return trials


def spellings_in(printed: Printed, chance: Chance) -> dict[str, Meaning]:
    """The texts that stand for one value on more products than chance explains."""
    found = {}
    for text, known in _by_text(printed).items():
        meaning = Counter(meaning for each in known for meaning in each.meanings).most_common(1)[0][0]
        agreed = sum(each.confirms(meaning) for each in known)
        is_rare = chance(meaning) ** agreed <= _CHANCE_OF_A_SPELLING or agreed >= _ALWAYS_ENOUGH
        if agreed >= max(2, _SURE * len(known)) and is_rare:
            found[text] = meaning
    return found


def placeholders_in(printed: Printed, meanings: Mapping[str, Meaning | None]) -> tuple[str, ...]:
    """The texts that read as a value, are printed for products that differ, and are never right."""
    found = []
    for text, known in _by_text(printed).items():
        if (meaning := meanings[text]) and not any(each.confirms(meaning) for each in known):
            differing = len({each.meanings for each in known})
            if (meaning.is_measured and not any(meaning.numbers)) or differing >= 3:
                found.append(text)
    return tuple(sorted(found))


def _by_text(printed: Printed) -> dict[str, list[Known]]:
    first: dict[str, str] = {}
    found = defaultdict(list)
    for text, known in printed:
        found[first.setdefault(plain(text), text)].append(known)
    return found
