"""Items that share a barcode or a manufacturer's code are one product, whatever each site calls it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from shopcrawl.extraction.comparing import Comparison, Description, compare
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import WHOLE, standing
from shopcrawl.extraction.comparing.doubts import is_open
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.trained import Features, trained
from shopcrawl.shop.matching.keys import key_of, plain_gtin
from shopcrawl.shop.matching.offers import described, offer_on
from shopcrawl.store.shop.pairings import Face, Ties

MOST_TIED = 40
"""A code that more items than this have is a placeholder, or no code at all."""
_SHORTEST, _SHORTEST_NAMED, _UNIQUE_LENGTH = 5, 6, 8
_FEWEST_FIGURES, _FAR = 4, 4.0
_GOES_ON = (kinds.SHORT, kinds.CODE, kinds.EDITION)
_DIGIT = re.compile("[0-9]")


def tie_keys(face: Face) -> set[str]:
    """Two items that may be tied share one. A name may print a code in pieces, so its first pieces are keys too."""
    found = set(_pieces([word.text for word in described(face.name).words if word.kind != kinds.MEASURE]))
    keys = {key_of("tie", plain_gtin(face.gtin))} if face.gtin else set()
    for code in filter(None, (face.mpn, face.model)):
        pieces = [word.text for word in described(code).words]
        found.update(_pieces(pieces[:2]))
        keys.add(key_of("tie", "".join(pieces)))
    return keys | {key_of("tie", piece) for piece in found}


def tie_between(one: Face, other: Face) -> str | None:
    """The code by which two items are of one product."""
    if one.thing == other.thing:
        return None
    if one.gtin and other.gtin:
        return plain_gtin(one.gtin).zfill(13) if plain_gtin(one.gtin) == plain_gtin(other.gtin) else None
    own, theirs = offer_on(one), offer_on(other)
    if own.mpn and theirs.mpn:
        return one.mpn if own.mpn == theirs.mpn and _is_one_maker(own, theirs, own.mpn) else None
    return _named_code(one, other) or _named_code(other, one) or _code_in_both(one, other)


def without_shared_codes(tied: Ties, faces: Mapping[int, Face]) -> Ties:
    """A code that a site gives to several items is a model's or a copied one, and says nothing of those items."""
    things = defaultdict(set)
    for key, own in tied.items():
        for code in own.values():
            if not faces[key].is_lost:
                things[_spelled(code), faces[key].domain].add(faces[key].thing)
    shared = {place for place, own in things.items() if len(own) > 1}

    def holds(code: str, *ends: int) -> bool:
        return not any((_spelled(code), faces[end].domain) in shared for end in ends)

    return {key: {to: code for to, code in own.items() if holds(code, key, to)} for key, own in tied.items()}


def _spelled(code: str) -> str:
    return described(code).letters


def _pieces(words: list[str]) -> Iterator[str]:
    joined = (one + other for one, other in pairwise(words) if len(one) < _SHORTEST and not one.isdigit())
    return (each for each in (*words, *joined) if len(each) >= _SHORTEST and _DIGIT.search(each))


def _named_code(coded: Face, named: Face) -> str | None:
    """The code of one item, where the other's name prints it whole. An accessory's name prints it too."""
    code = coded.mpn or coded.model
    own, theirs = described(coded.name, coded.brand, code), offer_on(named)
    if len(own.mpn) < _SHORTEST or not _DIGIT.search(own.mpn) or not _ends_at(own.mpn, theirs):
        return None
    # A model that the item's own name prints is no more than that name.
    if not coded.mpn and (len(own.mpn) < _UNIQUE_LENGTH or standing(own.mpn, own)):
        return None
    return (
        code
        if _is_one_maker(own, theirs, own.mpn) and _are_alike(compare(own, theirs), coded, named, ANSWERED)
        else None
    )


def _code_in_both(one: Face, other: Face) -> str | None:
    """A long code that two names print whole, where the items are surely one product."""
    own, theirs = offer_on(one), offer_on(other)
    code = common_code(own, theirs)
    # Siblings often have one data sheet, so that cannot make up for unlike names.
    if not code or (names := compare(own, theirs)).probability < ANSWERED:
        return None
    return code if _are_alike(names, one, other, TRUSTED) else None


def common_code(own: Description, theirs: Description) -> str | None:
    codes = {code for side in (own, theirs) for code in (*(each.text for each in side.codes), *side.spaced_codes)}
    shared = [code for code in codes if len(code) >= _SHORTEST_NAMED and _ends_at(code, own) and _ends_at(code, theirs)]
    return max(sorted(shared), key=len).upper() if shared else None


def _are_alike(names: Comparison, one: Face, other: Face, least: float) -> bool:
    if names.contradiction or names.features.get("fits_alone"):
        return False
    features = tie_features(names, one, other)
    return (trained("ties").probability(features) if features else names.probability) >= least


def tie_features(names: Comparison, one: Face, other: Face) -> Features | None:
    """None where the specifications have no say: there are too few, or the names leave a doubt for a person."""
    own, theirs = set(one.figures.split()), set(other.figures.split())
    if (fewest := min(len(own), len(theirs))) < _FEWEST_FIGURES or is_open(names.pair):
        return None
    colors = [{*described(face.color).colors, *offer_on(face).colors} for face in (one, other)]
    return {
        "pair": max(-_FAR, min(names.score, _FAR)),
        "figures_shared": len(own & theirs) / fewest,
        "figures_many": math.log1p(len(own & theirs)),
        "colors_differ": all(colors) and colors[0].isdisjoint(colors[1]),
    }


def _ends_at(code: str, offer: Description) -> bool:
    """Whether a name has the code, and does not go on as XG16AHP does with W."""
    if standing(code, offer) != WHOLE:
        return False
    end, place = offer.letters.rfind(code) + len(code), 0
    for word in offer.words:
        if place == end:
            return word.kind not in _GOES_ON
        place += len(word.text)
    return True


def _is_one_maker(one: Description, other: Description, code: str) -> bool:
    """Short codes of different makers are equal by chance."""
    if one.brand and other.brand:
        return one.brand.startswith(other.brand) or other.brand.startswith(one.brand)
    if any(own.brand and standing(own.brand, theirs) == WHOLE for own, theirs in ((one, other), (other, one))):
        return True
    is_named_alike = bool(one.words and other.words) and one.words[0] == other.words[0]
    return len(code) >= (_SHORTEST if is_named_alike else _UNIQUE_LENGTH)
