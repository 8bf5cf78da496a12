"""The features of a pair. What is measured from each side is given as its lesser and its greater value, so the order
of the two does not matter. A lesser value above 0 means that each offer has something of its own; a greater one alone,
that one merely says more."""

import math
from functools import cache
from itertools import pairwise

from rapidfuzz import fuzz

from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import WHOLE, codes_found, continuation, siblings, standing, strength
from shopcrawl.extraction.comparing.description import Description
from shopcrawl.extraction.comparing.measures import COUNT, Measure, unshared
from shopcrawl.extraction.comparing.vocabulary import Word

_KINDS = (
    kinds.PLAIN,
    kinds.SHORT,
    kinds.NUMBER,
    kinds.CODE,
    kinds.MEASURE,
    kinds.COLOR,
    kinds.EDITION,
    kinds.ACCESSORY,
)
_NUMERIC = (kinds.NUMBER, kinds.CODE, kinds.MEASURE)
_STEM = 4


def pair_features(one: Description, other: Description) -> dict[str, float]:
    (own, own_codes, own_gaps), (theirs, their_codes, their_gaps) = _side(one, other), _side(other, one)
    features: dict[str, float] = {}
    for name, value in own.items():
        lesser, greater = _names(name)
        rival = theirs[name]
        features[lesser], features[greater] = (value, rival) if value < rival else (rival, value)
    features |= siblings(own_codes, their_codes) | continuation(one, other) | _rivals(own_gaps, their_gaps)
    features |= _measures(one, other) | _fields(one, other) | _spelling(one, other)
    return features


def conflicts(one: Description, other: Description) -> list[tuple[Measure, Measure]]:
    """Measures of one kind, of which each offer has one that the other does not print in any way."""
    if not one.measures or not other.measures:
        return []
    own, theirs = _own_measures(one, other), _own_measures(other, one)
    return [(each, rival) for each in own for rival in theirs if each.dimension == rival.dimension]


@cache
def _names(name: str) -> tuple[str, str]:
    return f"{name}_lesser", f"{name}_greater"


def _side(own: Description, other: Description) -> tuple[dict[str, float], list[Word], dict[Word, Word]]:
    """What of one offer the other has. Then its open codes, and by each shared word the missing one that follows."""
    meanings = {word.meaning for word in other.words}
    lacks = [0.0 if word.meaning in meanings else _lack(word, other) for word in own.words]
    if any(lacks):
        _join(own, other, lacks)
    missing = dict.fromkeys(_KINDS, 0.0)
    total = found = telling = most_telling = rarest = rarest_shared = early = 0.0
    for place, (word, lack) in enumerate(dict(zip(own.words, lacks, strict=True)).items()):
        weight = word.rarity
        total += weight
        found += weight * (1 - lack)
        if lack and weight:
            missing[word.kind] += weight * lack * (word.kept if word.kind == kinds.PLAIN else 1)
            surprise = -lack * math.log(1.01 - word.kept)
            telling += surprise
            early += surprise / (1 + place)
            most_telling = max(most_telling, surprise)
            rarest = max(rarest, weight * lack * (word.kind == kinds.PLAIN))
        elif word.kind == kinds.PLAIN and weight > rarest_shared:
            rarest_shared = weight
    gaps = {
        before: word
        for (before, lack_before), (word, lack) in pairwise(zip(own.words, lacks, strict=True))
        if lack > 0.5 and not lack_before and word.rarity
    }
    numbers = [lack for word, lack in zip(own.words, lacks, strict=True) if word.kind in _NUMERIC]
    features, open_codes = codes_found(own, other)
    features |= {f"missing_{kind}": weight for kind, weight in missing.items()}
    features |= {
        "found": found,
        "found_share": found / (total or 1),
        "missing": total - found,
        "missing_telling": telling,
        "missing_most_telling": most_telling,
        "missing_early": early,
        "missing_rarest": rarest,
        "found_rarest": rarest_shared,
        "found_numbers": len(numbers) - sum(numbers),
        "missing_numbers_share": sum(numbers) / (len(numbers) or 1),
        "missing_first": lacks[0] if lacks else 0.0,
        "missing_brand": bool(own.brand) and not _has_brand(own.brand, other),
        "missing_tail": max((_tail(before, word) for before, word in gaps.items()), default=0.0),
    }
    return features, open_codes, gaps


def _lack(word: Word, other: Description) -> float:
    """From 0 where the other offer has the word in some form, to 1 where it has no trace of it."""
    text = word.text
    found = standing(text, other)
    if found == WHOLE or text in (other.brand, other.mpn):
        return 0.0
    if word.kind in _NUMERIC:
        if word.kind == kinds.MEASURE and (
            text.isalpha() or standing(text.rstrip("abcdefghijklmnopqrstuvwxyz"), other)
        ):
            return 0.0
        if found or (len(text) > 2 and text in other.mpn):
            return 0.2
    elif len(text) >= _STEM:
        # An inflected form, an abbreviation, or a part of a compound.
        if found or standing(text[: max(_STEM, len(text) - 3)], other):
            return 0.2
    elif len(text) > 1 and (text in other.mpn or any(text in code.text for code in other.codes)):
        return 0.3
    return 0.4 if len(text) > 1 and f" {text} " in other.details else 1.0


def _join(own: Description, other: Description, lacks: list[float]) -> None:
    """Two neighbours are not missing where the other offer prints them as one word."""
    for place, (first, second) in enumerate(pairwise(own.words)):
        if lacks[place] or lacks[place + 1]:
            both = first.text + second.text
            if len(both) > 2 and (both in other.mpn or (both in other.letters and standing(both, other) > 2)):
                lacks[place] = lacks[place + 1] = 0.0


def _tail(before: Word, word: Word) -> float:
    """How much a missing word looks like the end of a shared code: the W5 of GB2470HSU-W5."""
    is_tail = len(word.text) <= 3 and word.kind in (kinds.SHORT, kinds.CODE, kinds.EDITION, kinds.PLAIN)
    return strength(before) * word.rarity if is_tail and before.kind in (kinds.CODE, kinds.NUMBER) else 0.0


def _rivals(own: dict[Word, Word], theirs: dict[Word, Word]) -> dict[str, float]:
    """Where both names go on differently after the same word."""
    features: dict[str, float] = {}
    for before in own.keys() & theirs.keys():
        one, other = own[before], theirs[before]
        name = "rival_number" if one.kind in _NUMERIC and other.kind in _NUMERIC else "rival_word"
        features[name] = max(features.get(name, 0.0), min(one.rarity, other.rarity))
        features["rival_tail"] = max(features.get("rival_tail", 0.0), min(_tail(before, one), _tail(before, other)))
    return features


def _own_measures(own: Description, other: Description) -> list[Measure]:
    bare = other.meanings(kinds.NUMBER)
    return [each for each in unshared(own.measures, other.measures) if f"{each.number:g}".replace(".", "") not in bare]


def _measures(one: Description, other: Description) -> dict[str, float]:
    if not one.measures and not other.measures:
        return {}
    shared = {each.dimension for each in one.measures for rival in other.measures if each.agrees(rival)}
    differing = {each.dimension for each, _ in conflicts(one, other)}
    packs = [any(each.dimension == COUNT and each.number > 1 for each in side.measures) for side in (one, other)]
    return {
        "measures_shared": len(shared),
        "measures_differ": len(differing),
        "measures_contradict": len(differing - shared),
        "pack_alone": packs[0] != packs[1],
    }


def _has_brand(brand: str, other: Description) -> bool:
    return brand[:5] in other.letters or (bool(other.brand) and (brand[:5] in other.brand or other.brand[:5] in brand))


def _fields(one: Description, other: Description) -> dict[str, float]:
    colors, other_colors = one.meanings(kinds.COLOR), other.meanings(kinds.COLOR)
    features: dict[str, float] = {
        "colors_same": bool(colors) and colors == other_colors,
        "colors_contradict": bool(colors and other_colors) and colors.isdisjoint(other_colors),
        "fits_alone": (one.fits_from < len(one.letters)) != (other.fits_from < len(other.letters)),
    }
    if one.mpn and other.mpn:
        features["mpn_same"] = one.mpn == other.mpn
        features["mpn_differs"] = one.mpn not in other.mpn and other.mpn not in one.mpn
    if one.price and other.price and one.currency == other.currency:
        features["price_gap"] = math.log(max(one.price, other.price) / min(one.price, other.price))
        features["price_close"] = max(0.0, 0.3 - features["price_gap"])
    return features


def _spelling(one: Description, other: Description) -> dict[str, float]:
    own, theirs = sorted(" ".join(word.meaning for word in side.words if word.rarity) for side in (one, other))
    return {
        "spelled_alike": fuzz.ratio(one.letters, other.letters) / 100,
        "sorted_alike": fuzz.token_sort_ratio(own, theirs) / 100,
        "nested_alike": fuzz.token_set_ratio(own, theirs) / 100,
    }
