"""What two offers' model codes say: the same code, one that goes on, or a sibling's."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Prefix

from shopcrawl.extraction.comparing.description import Description
from shopcrawl.extraction.comparing.vocabulary import RAREST_COUNTED, Word, shape_of
from shopcrawl.extraction.comparing.wording import abbreviates

ABSENT, INSIDE, AT_START, AT_END, WHOLE = range(5)
"""How a text stands in a name: not at all, within words, as their start, as their end, or as whole words."""
_NOT_DIGIT = re.compile(r"\D+")
_TELLING_LENGTH = 8


class Codes(NamedTuple):
    """One offer's codes, as the other offer has them."""

    shared: list[Word]
    lone: list[Word]
    features: dict[str, float]


class Siblings(NamedTuple):
    likeness: float
    shorter: Word
    longer: Word


def standing(text: str, offer: Description) -> int:
    """However the name is spaced or punctuated. A part of a longer number does not count."""
    letters, best = offer.letters, ABSENT
    start = letters.find(text)
    while start >= 0 and best != WHOLE:
        end = start + len(text)
        opens, closes = offer.edges >> start & 1, offer.edges >> end & 1
        if not closes and offer.stems and (text + "00", text) in offer.stems:
            closes = 1
        starts_well = opens or not letters[start - 1 : start + 1].isdigit()
        if starts_well and (closes or not letters[end - 1 : end + 1].isdigit()):
            best = max(best, INSIDE + opens + 2 * closes)
        start = letters.find(text, start + 1)
    return best


def code_standing(code: str, offer: Description) -> int:
    """In the name or in the `mpn`."""
    if code == offer.mpn:
        return WHOLE
    found = standing(code, offer)
    if found < AT_END and code in offer.mpn:
        return AT_END if offer.mpn.endswith(code) else AT_START if offer.mpn.startswith(code) else found or INSIDE
    return found


def strength(code: Word) -> float:
    """From 0 to 1: `ddr4` says little, and `gb2470hsu` much."""
    return code.rarity**2 * min(len(code.text) + (not code.text.isdigit()), _TELLING_LENGTH) / _TELLING_LENGTH


def with_shared_stem(own: Description, other: Description) -> set[str]:
    """Own codes that differ from the other offer's only by a colour's letters or a regional ending."""
    theirs = [stem for _, stem in other.stems]
    return {code for code, stem in own.stems if stem in theirs or code_standing(stem, other) >= AT_END}


def codes_of(own: Description, other: Description, stemmed: set[str]) -> Codes:
    text = other.letters + other.mpn
    shared, lone = [], []
    whole = by_stem = in_details = goes_on = absent = traced = longest = 0.0
    for code in own.codes:
        found, weight = code_standing(code.text, other), strength(code)
        if found >= AT_END:
            shared.append(code)
            whole = max(whole, weight)
            if code.rarity > RAREST_COUNTED and not code.text.isdigit() and is_own_code(code, own):
                longest = max(longest, len(code.text))
        elif code.text in stemmed:
            by_stem = max(by_stem, weight)
        elif f" {code.text} " in other.details:
            in_details = max(in_details, weight)
        else:
            lone.append(code)
            goes_on, absent = (max(goes_on, weight), absent) if found else (goes_on, max(absent, weight))
            traced = max(traced, (fuzz.partial_ratio(code.text, text) / 50 - 1) * weight)
    features = {
        "code_whole": whole,
        "code_longest": longest,
        "code_in_details": in_details,
        "code_anyhow": max(whole, by_stem, in_details, goes_on),
        "code_traced": max(whole, by_stem, in_details, traced),
        "code_absent": absent,
        "mpn_found": code_standing(own.mpn, other) if own.mpn else 0,
        "found_digits": max([0, *(len(each) for each in own.digits if each in text)]),
        "missing_digits": max([0, *(len(each) for each in own.digits if each not in text)]),
    }
    return Codes(shared, lone, features)


def is_own_code(code: Word, offer: Description) -> bool:
    """Rather than that of a device that the product fits."""
    return offer.letters.find(code.text) < offer.fits_from


def siblings_among(own: list[Word], theirs: list[Word]) -> Siblings | None:
    """The two most alike of the lone codes; if possible, two of which neither contains the other."""
    best = max(
        (
            (
                a.text not in b.text and b.text not in a.text,
                Indel.normalized_similarity(a.text, b.text),
                *_by_length(a, b),
            )
            for a in own
            for b in theirs
        ),
        default=None,
    )
    return Siblings(*best[1:]) if best else None


def sibling_features(siblings: Siblings) -> dict[str, float]:
    likeness, shorter, longer = siblings.likeness, siblings.shorter.text, siblings.longer.text
    same_digits = _NOT_DIGIT.sub("", shorter) == _NOT_DIGIT.sub("", longer)
    is_abridged = Indel.distance(shorter, longer) == len(longer) - len(shorter)
    weight = min(strength(siblings.shorter), strength(siblings.longer))
    return {
        "sibling_likeness": likeness,
        "sibling_shape": weight * (len(shorter) == len(longer) and shape_of(shorter, "") == shape_of(longer, "")),
        "sibling_prefix": Prefix.similarity(shorter, longer) / len(shorter),
        "sibling_abridged": likeness * is_abridged,
        "sibling_letters" if same_digits else "sibling_digits": likeness * weight * (not is_abridged),
    }


def endings(own: Description, other: Description, their_lone: list[Word]) -> list[tuple[float, str]]:
    """What the other offer adds to an own code, such as the V of XG27AQV, each with the code's strength."""
    added = [
        (strength(code), longer.text[len(code.text) :])
        for longer in their_lone
        for code in own.codes
        if longer.text.startswith(code.text) and longer.text != code.text
    ]
    return [each for each in added if not any(abbreviates(each[1], color) for color in own.colors + other.colors)]


def _by_length(one: Word, other: Word) -> tuple[Word, Word]:
    return (one, other) if (len(one.text), one.text) < (len(other.text), other.text) else (other, one)
