"""The probability that two offers are of one product, with its reasons in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shopcrawl.base.messages import Message
from shopcrawl.extraction.comparing.description import Description, describe
from shopcrawl.extraction.comparing.features import pair_features
from shopcrawl.extraction.comparing.reasons import contradiction, reasons
from shopcrawl.extraction.trained import Features, Model, shares, trained

_BARCODE = 7.0
"""How far equal or differing barcodes move the log of the odds. The training pairs have none, so it is set by hand."""
_DOUBTED = 1.5
"""The most that a contradiction leaves: 0.82, which a person reviews."""


class Comparison(NamedTuple):
    one: Description
    other: Description
    score: float
    """The log of the odds, as `trained.shares` takes it."""
    contradiction: Message | None
    """Differing barcodes, pack counts, sizes or colours. With one, the probability stays under 0.9."""
    features: Features

    @property
    def probability(self) -> float:
        return shares([self.score])[0]

    def reasons(self) -> list[Message]:
        """What speaks for the pair, and then what speaks against it."""
        return reasons(self.one, self.other, self.features)


def compare(one: Description, other: Description, model: Model | None = None) -> Comparison:
    features = pair_features(one, other)
    score = (model or trained("matches")).score(features)
    if one.gtin and other.gtin:
        score = max(score, -4.0) + _BARCODE if one.gtin == other.gtin else score - _BARCODE
    against = contradiction(one, other, features)
    return Comparison(one, other, min(score, _DOUBTED) if against else score, against, features)


def compare_products(left: Mapping[str, Any], right: Mapping[str, Any]) -> float:
    """The probability that two offers are of the same product and variant.

    Each has "name", and maybe "brand", "mpn", "gtin", "description", "category", "price" (text or number) and "specs"
    (label and value pairs).
    """
    return compare(describe(left), describe(right)).probability
