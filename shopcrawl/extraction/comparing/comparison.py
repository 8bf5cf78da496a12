"""The probability that two offers are of one product, with its reasons in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.comparing.description import Description, describe
from shopcrawl.extraction.comparing.doubts import contradiction, is_open, other_configuration
from shopcrawl.extraction.comparing.features import Pair, pair_of
from shopcrawl.extraction.comparing.reasons import against, in_favour
from shopcrawl.extraction.trained import Features, shares, trained

# In logs of the odds. These are set by hand: the training pairs have no barcodes, and few contradictions
# between names that are otherwise the same.
_BARCODE = 7.0
_CONTRADICTED = -2.0
_RECONFIGURED = -3.0
_UNKNOWN = -4.0
_SURE = 2.2
"""A probability of 0.9."""
_DOUBTED = 1.5
"""The most that a doubt leaves: 0.82, which a person reviews."""


class Comparison(NamedTuple):
    score: float
    """The log of the odds, as `trained.shares` takes it."""
    contradiction: Message | None
    """Another barcode, model, pack, size, colour or variant, or an accessory. It keeps the probability under 0.9."""
    pair: Pair

    @property
    def one(self) -> Description:
        return self.pair.one.offer

    @property
    def other(self) -> Description:
        return self.pair.other.offer

    @property
    def features(self) -> Features:
        return self.pair.features

    @property
    def probability(self) -> float:
        return shares([self.score])[0]

    def reasons(self) -> list[Message]:
        """What speaks for the pair; then, unless it is sure, what speaks against it."""
        if self.contradiction:
            return [*in_favour(self.pair), self.contradiction]
        return [*in_favour(self.pair), *(against(self.pair) if self.score < _SURE else ())]


def compare(one: Description, other: Description) -> Comparison:
    pair = pair_of(one, other)
    is_blank = not (one.meant or one.mpn) or not (other.meant or other.mpn)
    return judged(pair, _UNKNOWN if is_blank else trained("matches").score(pair.features))


def judged(pair: Pair, score: float) -> Comparison:
    """The model's score, with what it could not learn: barcodes, and the doubts that a person must see."""
    one, other = pair.one.offer, pair.other.offer
    opposed = contradiction(pair)
    if one.gtin and one.gtin == other.gtin:
        score = max(score, _UNKNOWN) + _BARCODE
        # A barcode may be mistyped or made up. One word alone may be a mere kind of thing.
        if not opposed and " " in one.meant and " " in other.meant and not pair.features.get("found_greater"):
            opposed = message("comparing.unrelated_names", "The names have nothing in common.")
    elif one.gtin and other.gtin:
        score -= _BARCODE
    elif not opposed and other_configuration(pair):
        score = _doubted(score + _RECONFIGURED)
    elif score > _DOUBTED and not pair.features.get("mpn_same") and is_open(pair):
        score = _doubted(score)
    return Comparison(_doubted(score + _CONTRADICTED) if opposed else score, opposed, pair)


def _doubted(score: float) -> float:
    """Rivals keep their order."""
    return min(score, _DOUBTED - 0.5 / max(score, 1.0))


def compare_products(left: Mapping[str, Any], right: Mapping[str, Any]) -> float:
    """The probability that two offers are of the same product and variant.

    Each has "name", and maybe "brand", "mpn", "gtin", "description", "category", "price" (text or number) and "specs"
    (label and value pairs). A field that cannot be read counts as unknown.
    """
    for offer in (left, right):
        if not isinstance(offer, Mapping):
            raise TypeError(f'An offer is a mapping such as {{"name": "…"}}, not {type(offer).__name__}')
    return compare(describe(left), describe(right)).probability
