"""What two offers' model codes say: the same code, one that goes on, or a sibling's."""

import re

from rapidfuzz.distance import Indel, Prefix

from shopcrawl.extraction.comparing.description import Description
from shopcrawl.extraction.comparing.vocabulary import Word

ABSENT, INSIDE, AT_START, AT_END, WHOLE = range(5)
"""How a text stands in a name: not at all, within words, as their start, as their end, or as whole words."""
_NOT_DIGIT = re.compile(r"\D+")
_TELLING_LENGTH = 8


def standing(text: str, offer: Description) -> int:
    """However the name is spaced or punctuated. A part of a longer number does not count."""
    letters, best = offer.letters, ABSENT
    start = letters.find(text)
    while start >= 0 and best != WHOLE:
        end = start + len(text)
        opens, closes = offer.edges >> start & 1, offer.edges >> end & 1
        if (opens or not letters[start - 1 : start + 1].isdigit()) and (
            closes or not letters[end - 1 : end + 1].isdigit()
        ):
            best = max(best, INSIDE + opens + 2 * closes)
        start = letters.find(text, start + 1)
    return best


def strength(code: Word) -> float:
    """From 0 to 1: `ddr4` says little, and `gb2470hsu` much."""
    return code.rarity**2 * min(len(code.text), _TELLING_LENGTH) / _TELLING_LENGTH


def code_standing(code: str, offer: Description) -> int:
    """In the name or in the `mpn`."""
    if code == offer.mpn:
        return WHOLE
    found = standing(code, offer)
    if found < AT_END and code in offer.mpn:
        return AT_END if offer.mpn.endswith(code) else AT_START if offer.mpn.startswith(code) else found or INSIDE
    return found


def codes_found(own: Description, other: Description) -> tuple[dict[str, float], list[Word]]:
    """Features of one offer's codes in the other, and the codes that the other does not have whole."""
    best = [0.0] * (WHOLE + 1)
    detailed = fitted = 0.0
    whole, open_codes = [], []
    for code in own.codes:
        found, weight = code_standing(code.text, other), strength(code)
        if found >= AT_END:
            whole.append(code.text)
            if own.letters.find(code.text) >= own.fits_from:
                fitted = max(fitted, weight)
        elif f" {code.text} " in other.details:
            detailed = max(detailed, weight)
            continue
        else:
            open_codes.append(code)
        best[found] = max(best[found], weight)
    spaced = max((len(code) for code in own.spaced_codes if standing(code, other) == WHOLE), default=0)
    features = {
        "code_absent": best[ABSENT],
        "code_goes_on": max(best[INSIDE], best[AT_START]),
        "code_whole": max(best[AT_END], best[WHOLE]),
        "code_anyhow": max(detailed, *best[INSIDE:]),
        "code_spaced": spaced,
        "code_fitted": fitted,
        "codes_found": len(whole) / len(own.codes) if whole else 0.0,
        "mpn_found": code_standing(own.mpn, other) if own.mpn else 0,
    }
    return features, open_codes


def siblings(own: list[Word], theirs: list[Word]) -> dict[str, float]:
    """Features of the two most alike among the codes that the offers do not share."""
    pairs = [(Indel.normalized_similarity(a.text, b.text), *sorted((a, b))) for a in own for b in theirs]
    if not pairs:
        return {}
    apart = [pair for pair in pairs if pair[1].text not in pair[2].text and pair[2].text not in pair[1].text]
    likeness, one, other = max(apart or pairs)
    shorter, longer = sorted((one.text, other.text), key=len)
    digits, other_digits = _NOT_DIGIT.sub("", shorter), _NOT_DIGIT.sub("", longer)
    is_abridged = Indel.distance(shorter, longer) == len(longer) - len(shorter)
    weight = min(strength(one), strength(other))
    return {
        "sibling_likeness": likeness,
        "sibling_prefix": Prefix.similarity(shorter, longer) / len(shorter),
        "sibling_abridged": likeness * is_abridged,
        "sibling_digits": likeness * weight * (digits != other_digits and not is_abridged),
        "sibling_letters": likeness * weight * (digits == other_digits and not is_abridged),
    }


def continuation(one: Description, other: Description) -> dict[str, float]:
    """Features of the letters that one offer adds to the other's code: the V of XG27AQV."""
    endings = [
        (strength(code), longer.text[len(code.text) :])
        for own, theirs in ((one, other), (other, one))
        for longer in theirs.codes
        for code in own.codes
        if longer.text.startswith(code.text) and longer.text != code.text and not code_standing(longer.text, own)
    ]
    if not endings:
        return {}
    weight, ending = max(endings)
    colors = one.meanings("colors") | other.meanings("colors")
    is_color = any(
        ending[0] == color[0] and Indel.distance(ending, color) == len(color) - len(ending) for color in colors
    )
    return {"ending_color": weight} if is_color else {"ending": weight, "ending_length": len(ending)}
