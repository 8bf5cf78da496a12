"""Finds the few names that are worth comparing with one, by the words and codes that few others have."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise

from shopcrawl.extraction.comparing import Description

COMMON = 60
"""A term that more names than this have tells none of them apart."""
_MOST_WORDS, _STEM = 16, 5
_MOST_NAMES, _MOST_SEEN = 5, 150
_LEAST_OF_BEST = 0.45

Holders = Mapping[str, Sequence[int]]
"""By term, the ids of the products, or of the pages, that have it. Common terms are left out."""


def terms_of(offer: Description) -> set[str]:
    """Words, codes and their starts. Also neighbours joined, which may be rare where each is common."""
    words = [word.meaning for word in offer.words if word.rarity][:_MOST_WORDS]
    codes = [code.text for code in offer.codes]
    terms = {*words, *codes, *map("".join, pairwise(words)), *(code[:_STEM] for code in codes)}
    return {term for term in terms if len(term) > 2}


def shortlist(terms: Iterable[str], holders: Holders) -> list[int]:
    """The likeliest first."""
    weights: dict[int, float] = defaultdict(float)
    for count, term in sorted((len(holders[term]), term) for term in terms if holders.get(term)):
        if len(weights) > _MOST_SEEN:
            break
        # A code tells more than a word that happens to be rare in a small shop.
        weight = math.log(1 + COMMON / count) * (1 if term.isalpha() or term.isdigit() else 2)
        for key in holders[term]:
            weights[key] += weight
    best = nlargest(_MOST_NAMES, weights, key=lambda key: (weights[key], -key))
    return [key for key in best if weights[key] >= _LEAST_OF_BEST * weights[best[0]]]
