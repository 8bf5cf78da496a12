"""Says in words what two offers share, and in what they differ."""

from collections.abc import Iterator

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.comparing.codes import AT_END, code_standing, strength
from shopcrawl.extraction.comparing.description import Description
from shopcrawl.extraction.comparing.features import conflicts
from shopcrawl.extraction.comparing.measures import COUNT
from shopcrawl.extraction.comparing.vocabulary import COLOR
from shopcrawl.extraction.trained import Features

_TELLING_CODE = 0.3
_MOST_WORDS = 4


def contradiction(one: Description, other: Description, features: Features) -> Message | None:
    if one.gtin and other.gtin and one.gtin != other.gtin:
        return message(
            "comparing.barcodes_differ", "The barcodes differ: {one} and {other}.", one=one.gtin, other=other.gtin
        )
    if features.get("measures_contradict"):
        own, theirs = conflicts(one, other)[0]
        if own.dimension == COUNT:
            return message(
                "comparing.packs_differ",
                "The packs differ: {one} and {other} pieces.",
                one=int(own.number),
                other=int(theirs.number),
            )
        return message(
            "comparing.sizes_differ", "The sizes differ: {one} and {other}.", one=str(own), other=str(theirs)
        )
    if features.get("colors_contradict"):
        colors = [next(word.text for word in side.words if word.kind == COLOR) for side in (one, other)]
        return message(
            "comparing.colors_differ", "The colours differ: {one} and {other}.", one=colors[0], other=colors[1]
        )
    return None


def reasons(one: Description, other: Description, features: Features) -> list[Message]:
    against = contradiction(one, other, features)
    return [*_in_favour(one, other), *([against] if against else _against(one, other, features))]


def _in_favour(one: Description, other: Description) -> Iterator[Message]:
    if one.gtin and one.gtin == other.gtin:
        yield message("comparing.same_barcode", "The barcodes are the same.")
    if code := max(_codes(one, other, shared=True) + _codes(other, one, shared=True), key=len, default=None):
        yield message("comparing.same_code", "Both have the code {code}.", code=code)
        return
    theirs = {word.meaning for word in other.words}
    shared = [word for word in dict.fromkeys(one.words) if word.rarity and word.meaning in theirs]
    rarest = sorted(shared, key=lambda word: -word.rarity)[:_MOST_WORDS]
    if shared:
        words = ", ".join(word.text for word in shared if word in rarest)
        yield message("comparing.same_words", "Both names have: {words}.", words=words)


def _against(one: Description, other: Description, features: Features) -> Iterator[Message]:
    own, theirs = _codes(one, other, shared=False), _codes(other, one, shared=False)
    if own and theirs:
        yield message("comparing.codes_differ", "The codes differ: {one} and {other}.", one=own[0], other=theirs[0])


def _codes(own: Description, other: Description, *, shared: bool) -> list[str]:
    telling = sorted((code for code in own.codes if strength(code) >= _TELLING_CODE), key=lambda code: -len(code.text))
    return [code.text.upper() for code in telling if (code_standing(code.text, other) >= AT_END) == shared]
