"""The features of a pair.

What is measured from each side is given as its lesser and its greater value, so the order of the two does not matter.
Where the lesser amount of missing words is above 0, each offer has something of its own. Otherwise one only says more.
"""

import math
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz

from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import Siblings, endings, sibling_features, siblings_among, strength
from shopcrawl.extraction.comparing.description import Description
from shopcrawl.extraction.comparing.measures import COUNT, Measure
from shopcrawl.extraction.comparing.overlap import NUMERIC, Overlap, overlap
from shopcrawl.extraction.comparing.vocabulary import Word
from shopcrawl.extraction.names import are_nested

_BY_LENGTH = ("found_share", "found_head", "missing_surprise", "missing_word", "missing_early", "missing_numbers_share")
"""These are also given for the shorter and for the longer name."""
_LONGEST_TAIL = 3


class Pair(NamedTuple):
    one: Overlap
    other: Overlap
    siblings: Siblings | None
    conflicts: list[tuple[Measure, Measure]]
    """Measures of one kind that stand in each other's place."""
    features: dict[str, float]


def pair_of(one: Description, other: Description) -> Pair:
    own, theirs = overlap(one, other), overlap(other, one)
    features = _sides(own.features, theirs.features) | _rivals(own, theirs) | _variants(one, other)
    features |= _fields(one, other)
    if one.detail_measures or other.detail_measures:
        features |= _detail_measures(one, other)
    if siblings := siblings_among(own.codes.lone, theirs.codes.lone):
        features |= sibling_features(siblings)
    if added := endings(one, other, theirs.codes.lone) + endings(other, one, own.codes.lone):
        features["ending"], ending = max(added)
        features["ending_length"] = len(ending)
    conflicts = []
    if one.measures or other.measures:
        differing = [(a, b) for a in own.lone_measures for b in theirs.lone_measures if a.rivals(b)]
        conflicts = [each for each in differing if _is_replaced(each[0].dimension, own, theirs)]
        features |= {
            "measures_shared": min(len(side.offer.measures) - len(side.lone_measures) for side in (own, theirs)),
            "measures_differ": len({each.dimension for each, _ in differing}),
            "measures_contradict": bool(conflicts),
            "pack_alone": _has_lone_pack(own) != _has_lone_pack(theirs),
        }
    return Pair(own, theirs, siblings, conflicts, features)


def tail_strength(code: Word, one: Word, other: Word) -> float:
    """How much two words after a shared one look like two endings of a code: the W5 and the B5 of GB2470HSU."""
    are_tails = len(one.text) == len(other.text) <= _LONGEST_TAIL and one.kind == other.kind
    is_ending = one.kind in (kinds.SHORT, kinds.CODE, kinds.NUMBER)
    return strength(code) if are_tails and is_ending and code.kind == kinds.CODE else 0.0


def rival_options(one: Description, other: Description) -> list[tuple[str, str]]:
    """Such as wired against wireless, or M against XL."""
    return [
        (own, theirs)
        for own in one.options
        for theirs in other.options
        if own.partition(".")[0] == theirs.partition(".")[0] and own not in other.options and theirs not in one.options
    ]


@cache
def _names(name: str) -> tuple[str, str, str, str]:
    return f"{name}_lesser", f"{name}_greater", f"{name}_shorter", f"{name}_longer"


def _sides(own: dict[str, float], theirs: dict[str, float]) -> dict[str, float]:
    features = {"found_balance_both": own["found_balance"] + theirs["found_balance"]}
    for name, value in own.items():
        rival = theirs[name]
        if value or rival:
            names = _names(name)
            features[names[0]], features[names[1]] = (value, rival) if value < rival else (rival, value)
    shorter, longer = sorted([side["length"], *(side[name] for name in _BY_LENGTH)] for side in (own, theirs))
    for place, name in enumerate(_BY_LENGTH, 1):
        names = _names(name)
        features[names[2]], features[names[3]] = shorter[place], longer[place]
    return features


def _rivals(own: Overlap, theirs: Overlap) -> dict[str, float]:
    """Where both names go on differently after the same word."""
    features = {"rival_number": 0.0, "rival_word": 0.0, "rival_tail": 0.0}
    for before in own.gaps.keys() & theirs.gaps.keys():
        one, other = own.gaps[before], theirs.gaps[before]
        name = "rival_number" if one.kind in NUMERIC and other.kind in NUMERIC else "rival_word"
        features[name] = max(features[name], min(one.rarity, other.rarity))
        features["rival_tail"] = max(features["rival_tail"], tail_strength(before, one, other))
    return features


def _is_replaced(dimension: str, own: Overlap, theirs: Overlap) -> bool:
    """Whether the offers share no measure of this kind, or give equally many: 8 GB with 128 GB or with 256 GB."""
    given = [sum(each.dimension == dimension for each in side.offer.measures) for side in (own, theirs)]
    lone = [sum(each.dimension == dimension for each in side.lone_measures) for side in (own, theirs)]
    return given[0] == given[1] or given == lone


def _detail_measures(one: Description, other: Description) -> dict[str, float]:
    """Counts the kinds of measure in which the descriptions agree, and those in which they do not."""
    own, theirs = one.measures + one.detail_measures, other.measures + other.detail_measures
    lone = [
        {a.dimension for a in mine if not any(map(a.agrees, rest))} for mine, rest in ((own, theirs), (theirs, own))
    ]
    both = {each.dimension for each in own} & {each.dimension for each in theirs}
    return {"detail_measures_differ": len(lone[0] & lone[1]), "detail_measures_same": len(both - (lone[0] & lone[1]))}


def _has_lone_pack(side: Overlap) -> bool:
    return any(each.dimension == COUNT and each.numbers[0] > 1 for each in side.lone_measures)


def _variants(one: Description, other: Description) -> dict[str, float]:
    features: dict[str, float] = {
        "options_contradict": bool(one.options and rival_options(one, other)),
        "fits_alone": (one.fits_from < len(one.letters)) != (other.fits_from < len(other.letters)),
        "accessory_alone": one.is_accessory != other.is_accessory,
    }
    colors, other_colors = one.colors or one.detail_colors, other.colors or other.detail_colors
    if colors and other_colors:
        if one.colors and other.colors:
            differ = not are_nested(frozenset(colors), frozenset(other_colors))
            features |= {"colors_contradict": differ, "colors_same": colors == other_colors}
        else:
            differ = set(colors).isdisjoint(other_colors)
            features |= {"detail_colors_differ": differ, "detail_colors_same": not differ}
    return features


def _fields(one: Description, other: Description) -> dict[str, float]:
    meant = sorted((one.meant, other.meant))
    features = {
        "spelled_alike": fuzz.ratio(one.letters, other.letters) / 100,
        "sorted_alike": fuzz.ratio(*meant) / 100,
        "nested_alike": fuzz.token_set_ratio(*meant) / 100,
    }
    if one.mpn and other.mpn:
        features["mpn_same"] = one.mpn == other.mpn
        # Sellers add and drop regional endings.
        features["mpn_differs"] = one.mpn not in other.mpn and other.mpn not in one.mpn
    if one.price and other.price and one.currency == other.currency:
        features["price_gap"] = min(3.0, math.log(max(one.price, other.price) / min(one.price, other.price)))
        features["price_close"] = max(0.0, 0.3 - features["price_gap"])
    return features
