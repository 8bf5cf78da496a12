"""How likely an item is each of the shop's products that resemble it.

The pair model knows two offers. The `links` model adds what the whole shop shows: that no other product has the code,
or that the item has the very word which sets a product apart from its sibling. The `sheets` model adds what the
item's specifications say of the words that its name lacks.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from shopcrawl.extraction.comparing import Comparison, Description
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import AT_START, WHOLE, code_standing, standing, strength
from shopcrawl.extraction.comparing.doubts import is_open
from shopcrawl.extraction.comparing.vocabulary import Word
from shopcrawl.extraction.trained import Features, trained
from shopcrawl.shop.matching.sheets import Sheet
from shopcrawl.shop.matching.shortlist import Holders

_FAR = 4.0
"""A lead in the log of the odds beyond which nothing changes."""
_DOUBTED = 1.5
"""The most that a contradiction leaves: 0.82, which a person reviews."""
_MOST_CONFIRMED = 2.0
"""In rarities of words. A long sheet has many by chance."""
_MARKS = (kinds.SHORT, kinds.CODE, kinds.NUMBER, kinds.EDITION)
_LONGEST_TAIL = _FEWEST_WORDS = 3


def scores(compared: Sequence[Comparison], holders: Holders, sheet: Sheet) -> list[float]:
    """The log of the odds for each comparison of a product (`one`) with the same item (`other`)."""
    found = map(trained("links").score, link_features(compared, holders))
    added = (trained("sheets").score(sheet_features(each, sheet)) for each in compared)
    return [_capped(score + more, each) for each, score, more in zip(compared, found, added, strict=True)]


def sheet_features(comparison: Comparison, sheet: Sheet) -> Features:
    product = comparison.one
    lacking = set(product.words) - _shared(product, comparison.other)
    confirmed = sum(word.rarity for word in lacking if sheet.confirms(word, product))
    return {"confirms": min(confirmed, _MOST_CONFIRMED), "denies": sheet.denies(product)}


def _capped(score: float, comparison: Comparison) -> float:
    """No evidence from the shop lifts a doubt that a person must see."""
    if score <= _DOUBTED or (comparison.features.get("mpn_same") and not comparison.contradiction):
        return score
    return _DOUBTED if comparison.contradiction or is_open(comparison.pair) or _is_vague(comparison) else score


def _is_vague(comparison: Comparison) -> bool:
    """Two names that share a word or two, and no code or number, may share only the kind of thing."""
    shared = [word for word in _shared(comparison.other, comparison.one) if word.rarity]
    is_coded = any(word.kind in (kinds.CODE, kinds.NUMBER) for word in shared) or comparison.pair.one.codes.shared
    has_brand = bool(comparison.one.brand) and comparison.one.brand == comparison.other.brand
    return not is_coded and len(shared) + has_brand < _FEWEST_WORDS


def link_features(compared: Sequence[Comparison], holders: Holders) -> list[Features]:
    explained = [_shared(each.other, each.one) for each in compared]
    found: list[Features] = []
    for place, each in enumerate(compared):
        features = _of_codes(each.one, each.other, holders) | _of_words(each.one, each.other, explained[place])
        features |= {"pair": max(-2 * _FAR, min(each.score, 2 * _FAR)), "contradiction": bool(each.contradiction)}
        if rivals := [(other.score, index) for index, other in enumerate(compared) if index != place]:
            score, rival = max(rivals)
            closeness = max(0.0, 1 - max(0.0, each.score - score) / _FAR)
            features["behind"] = max(0.0, min(score - each.score, _FAR))
            features["rival_close"] = closeness
            features["told_from_rival"] = closeness * _rarest(explained[place] - explained[rival])
            features["rival_explains"] = _rarest(explained[rival] - explained[place])
        found.append(features)
    return found


def _shared(own: Description, other: Description) -> set[Word]:
    meanings = {word.meaning for word in other.words}
    return {word for word in own.words if word.meaning in meanings or standing(word.text, other) == WHOLE}


def _rarest(words: Iterable[Word]) -> float:
    return max((word.rarity for word in words), default=0.0)


def _of_codes(product: Description, item: Description, holders: Holders) -> dict[str, float]:
    stands = {code: code_standing(code.text, item) for code in product.codes}
    whole = [code for code in stands if stands[code] == WHOLE]
    return {
        "code_whole": max(map(strength, whole), default=0.0),
        "code_unique": max((strength(code) for code in whole if len(holders.get(code.text, ())) == 1), default=0.0),
        "code_goes_on": max((strength(code) for code in stands if stands[code] == AT_START), default=0.0),
        "code_lacking": max((strength(code) for code in stands if stands[code] < AT_START), default=0.0),
        "codes_all": bool(whole) and len(whole) == len(stands),
    }


def _of_words(product: Description, item: Description, explained: set[Word]) -> dict[str, float]:
    """The shop's name is short and the item's says more, so what each lacks of the other counts apart."""
    own, theirs = ({word for word in side.words if word.rarity} for side in (product, item))
    lacking, extra = own - _shared(product, item), theirs - explained
    tails = (
        after
        for before, after in pairwise(item.words)
        if before in explained and before.kind in _MARKS and after in extra and len(after.text) <= _LONGEST_TAIL
    )
    total = sum(word.rarity for word in own)
    return {
        "lacking_share": sum(word.rarity for word in lacking) / (total or 1),
        "lacking_mark": _rarest(word for word in lacking if word.kind in _MARKS),
        "lacking_color": any(word.kind == kinds.COLOR for word in lacking),
        "extra_share": sum(word.rarity for word in extra) / (sum(word.rarity for word in theirs) or 1),
        "extra_tail": _rarest(word for word in tails if word.kind in (kinds.SHORT, kinds.CODE)),
        "extra_edition": any(word.kind in (kinds.EDITION, kinds.ACCESSORY) for word in extra),
        "same_words": min(total / 2, 1.0) * (not lacking and not extra),
    }
