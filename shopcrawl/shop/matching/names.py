"""Whether two names may be of one product. That is never more than a proposal."""

from itertools import pairwise

from shopcrawl.extraction.names import Name, are_other_models, likeness

_MOST_PAIRS = 3
_LEAST_SHARE = 0.66


def pairs_of(name: Name) -> list[str]:
    """Neighbouring tokens that a similar name is likely to have too: a model's word and number, else the last words."""
    pairs = list(pairwise(name.tokens))
    numbered = [pair for pair in pairs if pair[1] in name.numbers]
    return [" ".join(pair) for pair in numbered[:_MOST_PAIRS] or pairs[-_MOST_PAIRS:]]


def resemblance(one: Name, other: Name) -> float:
    """The names' likeness; 0 for other models, and where too few words of the shorter name are in the longer."""
    few_shared = len(one.words & other.words) < _LEAST_SHARE * min(len(one.words), len(other.words))
    return 0 if few_shared or are_other_models(one, other) else likeness(one.words, other.words)
