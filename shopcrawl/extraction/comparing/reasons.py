"""Says in words what two offers share, and in what they differ."""

from collections.abc import Iterable, Iterator

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.comparing.codes import strength
from shopcrawl.extraction.comparing.doubts import TELLING, other_configuration
from shopcrawl.extraction.comparing.features import Pair
from shopcrawl.extraction.comparing.vocabulary import Word

_MOST_WORDS = 4
_DOUBLE_PRICE = 0.69


def in_favour(pair: Pair) -> Iterator[Message]:
    one, other = pair.one, pair.other
    if one.offer.gtin and one.offer.gtin == other.offer.gtin:
        yield message("comparing.same_barcode", "The barcodes are the same.")
    if code := _longest(one.codes.shared + other.codes.shared):
        yield message("comparing.same_code", "Both have the code {code}.", code=code)
    elif words := _rarest(word for word, lack in one.lacks.items() if not lack):
        yield message("comparing.same_words", "Both names have: {words}.", words=words)


def against(pair: Pair) -> Iterator[Message]:
    own, theirs = _longest(pair.one.codes.lone), _longest(pair.other.codes.lone)
    if own and theirs:
        yield message("comparing.codes_differ", "The codes differ: {one} and {other}.", one=own, other=theirs)
    elif words := _rarest(word for side in (pair.one, pair.other) for word, lack in side.lacks.items() if lack):
        yield message("comparing.one_name_has", "Only one name has: {words}.", words=words)
    if memory := other_configuration(pair):
        yield memory
    if pair.features.get("price_gap", 0) > _DOUBLE_PRICE:
        yield message("comparing.prices_differ", "One price is at least twice the other.")


def _longest(codes: Iterable[Word]) -> str:
    return max((code.text.upper() for code in codes if strength(code) >= TELLING), key=len, default="")


def _rarest(words: Iterable[Word]) -> str:
    """The few that tell most, in their order."""
    telling = [word for word in words if word.rarity]
    kept = sorted(telling, key=lambda word: -word.rarity * word.kept)[:_MOST_WORDS]
    return ", ".join(word.text for word in telling if word in kept)
