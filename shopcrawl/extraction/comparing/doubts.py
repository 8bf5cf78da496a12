"""Differences with which a pair is never linked unasked, however alike the rest is."""

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import is_own_code, strength
from shopcrawl.extraction.comparing.features import Pair, rival_options, tail_strength
from shopcrawl.extraction.comparing.measures import COUNT
from shopcrawl.extraction.comparing.overlap import Overlap

TELLING = 0.3
"""The strength from which a code names a model."""
_ALIKE = 0.6
_LONGEST_ENDING = 3


def contradiction(pair: Pair) -> Message | None:
    """Where each offer has a value of its own. Merely saying more is no contradiction."""
    one, other = pair.one.offer, pair.other.offer
    if one.gtin and other.gtin and one.gtin != other.gtin:
        return message(
            "comparing.barcodes_differ", "The barcodes differ: {one} and {other}.", one=one.gtin, other=other.gtin
        )
    if models := _models(pair):
        return message(
            "comparing.models_differ",
            "The models differ: {one} and {other}.",
            one=models[0].upper(),
            other=models[1].upper(),
        )
    if _is_accessory(pair.one, pair.other) or _is_accessory(pair.other, pair.one):
        return message("comparing.accessory", "One seems to be an accessory for the other.")
    return _other_measure(pair) or _other_variant(pair)


def is_open(pair: Pair) -> bool:
    """Whether one offer adds what often makes another product, while the other does not say.

    That is a code's ending, an edition such as Pro, a count of pieces, or a word for an accessory.
    """
    features = pair.features
    if features.get("pack_alone") or (
        features.get("ending", 0) >= TELLING and features["ending_length"] <= _LONGEST_ENDING
    ):
        return True
    return any(
        _adds_edition(own) or (_only_accessory(own, theirs) and not _shares_own_code(own, theirs, 0.6))
        for own, theirs in ((pair.one, pair.other), (pair.other, pair.one))
    )


def _models(pair: Pair) -> tuple[str, str] | None:
    one, other, features = pair.one, pair.other, pair.features
    if features["rival_tail"] >= TELLING:
        tails = ((code, word, other.gaps[code]) for code, word in one.gaps.items() if code in other.gaps)
        code, own, theirs = max(tails, key=lambda each: tail_strength(*each))
        return f"{code.text}-{own.text}", f"{code.text}-{theirs.text}"
    if (siblings := pair.siblings) and siblings.likeness >= _ALIKE and not features["sibling_abridged"]:
        weight = min(strength(siblings.shorter), strength(siblings.longer))
        # Beside a shared model, the two are part numbers for different markets.
        if weight >= TELLING and not features.get("code_longest_lesser"):
            own, theirs = sorted(siblings[1:], key=lambda code: code not in one.codes.lone)
            return own.text, theirs.text
    if features.get("missing_editions_lesser"):
        editions = [
            [w.text for w, lack in side.lacks.items() if lack == 1 and w.kind == kinds.EDITION] for side in (one, other)
        ]
        return (editions[0][0], editions[1][0]) if all(editions) else None
    return None


def _other_measure(pair: Pair) -> Message | None:
    if not pair.conflicts:
        return None
    own, theirs = pair.conflicts[0]
    if own.dimension == COUNT:
        return message(
            "comparing.packs_differ",
            "The packs differ: {one} and {other} pieces.",
            one=int(own.numbers[0]),
            other=int(theirs.numbers[0]),
        )
    return message("comparing.sizes_differ", "The sizes differ: {one} and {other}.", one=str(own), other=str(theirs))


def _other_variant(pair: Pair) -> Message | None:
    one, other = pair.one.offer, pair.other.offer
    if pair.features.get("colors_contradict"):
        own, theirs = _printed(pair, one.colors[0], other.colors[0])
        return message("comparing.colors_differ", "The colours differ: {one} and {other}.", one=own, other=theirs)
    if pair.features["options_contradict"]:
        own, theirs = _printed(pair, *rival_options(one, other)[0])
        return message("comparing.variants_differ", "The variants differ: {one} and {other}.", one=own, other=theirs)
    return None


def _printed(pair: Pair, *meanings: str) -> list[str]:
    sides = zip((pair.one, pair.other), meanings, strict=True)
    return [next(word.text for word in side.lacks if word.meaning == meaning) for side, meaning in sides]


def _adds_edition(own: Overlap) -> bool:
    """Right after a shared word, or anywhere if it says that the goods are used."""
    if not own.features["missing_editions"]:
        return False
    is_used = any(lack == 1 and word.meaning == "used" for word, lack in own.lacks.items())
    return is_used or any(word.kind == kinds.EDITION for word in own.gaps.values())


def _only_accessory(own: Overlap, theirs: Overlap) -> bool:
    if not own.offer.is_accessory or theirs.offer.is_accessory:
        return False
    return all(lack == 1 for word, lack in own.lacks.items() if word.kind == kinds.ACCESSORY)


def _is_accessory(own: Overlap, theirs: Overlap) -> bool:
    """As `Case for iPhone 13` against `iPhone 13`."""
    fits = [side.offer.fits_from < len(side.offer.letters) for side in (own, theirs)]
    if fits != [True, False] or not _only_accessory(own, theirs) or _shares_own_code(own, theirs, TELLING):
        return False
    fitted = own.offer.letters[own.offer.fits_from :]
    return any(not lack and word.rarity and word.text in fitted for word, lack in own.lacks.items())


def _shares_own_code(own: Overlap, theirs: Overlap, least: float) -> bool:
    shared = (code for side in (own, theirs) for code in side.codes.shared if is_own_code(code, own.offer))
    return any(strength(code) >= least for code in shared)
