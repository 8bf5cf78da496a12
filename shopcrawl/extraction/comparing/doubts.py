"""Differences with which a pair is never linked unasked, however alike the rest is."""

from itertools import accumulate

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import is_own_code, strength
from shopcrawl.extraction.comparing.features import Pair, rival_options, tail_strength
from shopcrawl.extraction.comparing.measures import COUNT
from shopcrawl.extraction.comparing.overlap import Overlap
from shopcrawl.extraction.comparing.vocabulary import Word

TELLING = 0.3
"""The strength from which a code names a model."""
_COMMON = 0.4
"""The rarity of words such as USB, after which a number is no model's."""
_FULL = 0.6
_ALIKE = 0.6
_LONGEST_ENDING = 3
_CONTENTS = ("mass", "volume")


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
    sides = (pair.one, pair.other), (pair.other, pair.one)
    if any(_is_accessory(*each) or _is_made_for(*each) for each in sides):
        return message("comparing.accessory", "One seems to be an accessory for the other.")
    return (
        _other_measure(pair)
        or _multipack(pair.one, pair.other)
        or _multipack(pair.other, pair.one)
        or _other_variant(pair)
    )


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
        _adds_edition(own, theirs)
        or _only_spare(own, theirs)
        or (_only_accessory(own, theirs) and not _shares_own_code(own, theirs, _FULL))
        for own, theirs in ((pair.one, pair.other), (pair.other, pair.one))
    )


def other_configuration(pair: Pair) -> Message | None:
    """Computers of one name differ in memory, which only their descriptions or specifications give."""
    one, other = pair.one.offer.memory, pair.other.offer.memory
    if not one or not other or pair.features.get("mpn_same"):
        return None
    own = [each for each in one if not any(map(each.agrees, other))]
    theirs = [each for each in other if not any(map(each.agrees, one))]
    if not own or not theirs:
        return None
    return message(
        "comparing.memory_differs",
        "The details give different memory: {one} and {other}.",
        one=str(own[0]),
        other=str(theirs[0]),
    )


def _models(pair: Pair) -> tuple[str, str] | None:
    return _rival_parts(pair.one, pair.other) or _sibling_codes(pair) or _editions(pair.one, pair.other)


def _rival_parts(one: Overlap, other: Overlap) -> tuple[str, str] | None:
    """Beside the same word: GB2470HSU-W5 and -B5, iPhone 13 and 14, GSR and GSB 18V."""
    for shared, own in one.gaps.items():
        if (theirs := other.gaps.get(shared)) and len(own.text) == len(theirs.text):
            are_numbers = shared.rarity > _COMMON and _is_model_number(own, one) and _is_model_number(theirs, other)
            if are_numbers or tail_strength(shared, own, theirs) >= TELLING:
                return f"{shared.text} {own.text}", f"{shared.text} {theirs.text}"
    for shared, own in one.leads.items():
        theirs = other.leads.get(shared)
        are_letters = theirs and {own.kind, theirs.kind} <= {kinds.PLAIN, kinds.SHORT}
        if (
            theirs
            and are_letters
            and own.text[0] == theirs.text[0]
            and len(own.text) == len(theirs.text) <= _LONGEST_ENDING
        ):
            return f"{own.text} {shared.text}", f"{theirs.text} {shared.text}"
    return None


def _is_model_number(word: Word, side: Overlap) -> bool:
    """Rather than the 60 of `60 5 cm`."""
    wholes = (
        f"{int(number)}" for each in side.offer.measures if each.dimension == "length" for number in each.numbers[1:]
    )
    return word.kind == kinds.NUMBER and word.text not in wholes


def _sibling_codes(pair: Pair) -> tuple[str, str] | None:
    siblings, features = pair.siblings, pair.features
    # Beside a shared model, the two are part numbers for different markets.
    if (
        not siblings
        or siblings.likeness < _ALIKE
        or features["sibling_abridged"]
        or features.get("code_longest_lesser")
    ):
        return None
    if not features["sibling_shape"] and siblings.shorter.text[:2] != siblings.longer.text[:2]:
        return None
    own, theirs = sorted(siblings[1:], key=lambda code: code not in pair.one.codes.lone)
    return (own.text, theirs.text) if min(strength(own), strength(theirs)) >= TELLING else None


def _editions(one: Overlap, other: Overlap) -> tuple[str, str] | None:
    if not one.features["missing_editions"] or not other.features["missing_editions"]:
        return None
    own, theirs = (
        [w.text for w, lack in side.lacks.items() if lack == 1 and w.kind == kinds.EDITION] for side in (one, other)
    )
    return (own[0], theirs[0]) if own and theirs else None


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


def _multipack(own: Overlap, theirs: Overlap) -> Message | None:
    """As `2x 12 kg` against `12 kg`: the other offer has the content of one piece, and no count."""
    count = next((each.numbers[0] for each in own.lone_measures if each.dimension == COUNT), 0)
    if count < 2 or any(each.dimension == COUNT for each in theirs.offer.measures):
        return None
    # The piece's content comes before the total.
    content = next((each for each in own.offer.measures if each.dimension in _CONTENTS), None)
    if not content or not any(map(content.agrees, theirs.offer.measures)):
        return None
    return message("comparing.multipack", "Only one is a pack of {count}.", count=int(count))


def _other_variant(pair: Pair) -> Message | None:
    one, other = pair.one.offer, pair.other.offer
    if pair.features.get("colors_contradict"):
        own, theirs = _printed(pair, min({*one.colors} - {*other.colors}), min({*other.colors} - {*one.colors}))
        return message("comparing.colors_differ", "The colours differ: {one} and {other}.", one=own, other=theirs)
    if pair.features["options_contradict"]:
        own, theirs = _printed(pair, *rival_options(one, other)[0])
        return message("comparing.variants_differ", "The variants differ: {one} and {other}.", one=own, other=theirs)
    return None


def _printed(pair: Pair, *meanings: str) -> list[str]:
    sides = zip((pair.one, pair.other), meanings, strict=True)
    return [next(word.text for word in side.lacks if word.meaning == meaning) for side, meaning in sides]


def _adds_edition(own: Overlap, theirs: Overlap) -> bool:
    """Right after a shared word, or anywhere if it says that the goods are used."""
    if not own.features["missing_editions"]:
        return False
    is_used = any(lack == 1 and word.meaning == "used" for word, lack in own.lacks.items())
    before = [shared for shared, word in own.gaps.items() if word.kind == kinds.EDITION]
    # A full part number settles it, unless the edition follows that very number.
    settling = [code for code in own.codes.shared + theirs.codes.shared if strength(code) > _FULL]
    return is_used or any(not settling or shared.kind == kinds.CODE for shared in before)


def _only_accessory(own: Overlap, theirs: Overlap) -> bool:
    if not own.offer.is_accessory or theirs.offer.is_accessory:
        return False
    return all(lack == 1 for word, lack in own.lacks.items() if word.kind == kinds.ACCESSORY)


def _only_spare(own: Overlap, theirs: Overlap) -> bool:
    """A spare part is named by its device's code, so sharing that settles nothing."""
    return _only_accessory(own, theirs) and any(word.meaning == "spare" for word in own.offer.words)


def _is_made_for(own: Overlap, theirs: Overlap) -> bool:
    """As `Carbon brushes for Makita DDF484Z`, whatever the thing is called: the other's name begins after the `for`."""
    offer = own.offer
    if offer.fits_from == len(offer.letters) or theirs.offer.fits_from < len(theirs.offer.letters):
        return False
    starts = accumulate((len(word.text) for word in offer.words), initial=0)
    place = next(place for place, start in enumerate(starts) if start == offer.fits_from)
    thing, device = ([word for word in part if word.rarity] for part in (offer.words[:place], offer.words[place:]))
    if theirs.offer.is_accessory or len(device) < 2 or own.lacks[device[0]] or own.lacks[device[1]]:
        return False
    is_model = any(word.kind in (kinds.CODE, kinds.NUMBER) and not own.lacks[word] for word in device)
    # The maker may be the same.
    named = [word for word in thing if word not in device and word.text != theirs.offer.brand]
    return is_model and bool(named) and all(own.lacks[word] == 1 for word in named)


def _is_accessory(own: Overlap, theirs: Overlap) -> bool:
    """As `Case for iPhone 13` against `iPhone 13`."""
    fits = [side.offer.fits_from < len(side.offer.letters) for side in (own, theirs)]
    if fits != [True, False] or not _only_accessory(own, theirs) or _shares_own_code(own, theirs, TELLING):
        return False
    fitted = own.offer.letters[own.offer.fits_from :]
    shared = [word for word, lack in own.lacks.items() if not lack and word.rarity and word.kind != kinds.COLOR]
    # The maker may be the same.
    return bool(shared) and all(word.text in fitted for word in shared[1:] or shared)


def _shares_own_code(own: Overlap, theirs: Overlap, least: float) -> bool:
    shared = (code for side in (own, theirs) for code in side.codes.shared if is_own_code(code, own.offer))
    return any(strength(code) >= least for code in shared)
