"""How much of one offer's name the other offer has, and what is left over."""

from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.codes import WHOLE, Codes, codes_of, standing, with_shared_stem
from shopcrawl.extraction.comparing.description import Description
from shopcrawl.extraction.comparing.measures import Measure
from shopcrawl.extraction.comparing.vocabulary import Word

NUMERIC = (kinds.NUMBER, kinds.CODE, kinds.MEASURE)
_KINDS = (kinds.PLAIN, kinds.SHORT, *NUMERIC, kinds.COLOR, kinds.EDITION, kinds.OPTION, kinds.ACCESSORY)
_MISSING = {kind: f"missing_{kind}" for kind in _KINDS}
_STEM = 4
_RESEMBLED, _IN_CODE, _IN_DETAILS = 0.2, 0.3, 0.4
"""How much a word still lacks where the other offer has it only in another form or place."""


class Overlap(NamedTuple):
    offer: Description
    lacks: dict[Word, float]
    """For each word, from 0 where the other offer has it to 1 where that has no trace of it."""
    gaps: dict[Word, Word]
    """By a shared word, the missing one that follows it."""
    leads: dict[Word, Word]
    """By a shared number or code, the missing word before it."""
    lone_measures: list[Measure]
    codes: Codes
    features: dict[str, float]


def overlap(own: Description, other: Description) -> Overlap:
    stemmed = with_shared_stem(own, other) if own.stems else set()
    lone_measures = _lone_measures(own, other) if own.measures else []
    known = {word.meaning for word in other.words} | stemmed
    in_order = [0.0 if word.meaning in known else _lack(word, other, lone_measures) for word in own.words]
    gaps, leads, pairs = {}, {}, 0
    for place, (first, second) in enumerate(pairwise(own.words)):
        both = first.text + second.text
        pairs += (is_there := both in other.letters)
        if in_order[place] or in_order[place + 1]:
            # The other offer may print two neighbours as one word.
            if len(both) > 2 and (both in other.mpn or (is_there and standing(both, other) == WHOLE)):
                in_order[place] = in_order[place + 1] = 0.0
            elif not in_order[place] and in_order[place + 1] == 1 and second.rarity:
                gaps[first] = second
            elif not in_order[place + 1] and in_order[place] == 1 and second.kind in NUMERIC:
                leads[second] = first
    lacks = dict(zip(own.words, in_order, strict=True))
    codes = codes_of(own, other, stemmed)
    features = _weighed(lacks) | codes.features
    features["found_pairs"] = pairs / (len(own.words) or 1)
    features["found_respaced"] = max(
        [0, *(len(w.text) for w, lack in lacks.items() if not lack and w.meaning not in known)]
    )
    features["missing_first"] = in_order[0] if in_order else 0.0
    features["missing_brand"] = bool(own.brand) and not _has_brand(own.brand, other)
    return Overlap(own, lacks, {a: b for a, b in gaps.items() if lacks[b]}, leads, lone_measures, codes, features)


def _weighed(lacks: dict[Word, float]) -> dict[str, float]:
    """Sums and extremes over the words. The first words of a name count for more in some of them."""
    features = dict.fromkeys(_MISSING.values(), 0.0)
    total = found = head = head_found = in_favour = against = best = worst = rarest_found = 0.0
    surprise = greatest_surprise = early_surprise = numbers = numbers_missing = 0.0
    run = None
    for place, (word, lack) in enumerate(lacks.items()):
        _, kind, _, rarity, kept, if_found, if_missing, unusual = word
        if not rarity:
            continue
        total += rarity
        head += rarity / (2 + place)
        if kind in NUMERIC:
            numbers += 1
            numbers_missing += lack
        if lack < 1:
            has = 1 - lack
            found += rarity * has
            head_found += rarity * has / (2 + place)
            in_favour += if_found * has
            best = max(best, if_found * has)
            if not lack and kind == kinds.PLAIN and rarity > rarest_found:
                rarest_found = rarity
        elif run is None:
            run = place
        if lack:
            features[_MISSING[kind]] += rarity * lack * (kept if kind == kinds.PLAIN else 1)
            against += if_missing * lack
            worst = max(worst, if_missing * lack)
            surprise += unusual * lack
            early_surprise += unusual * lack / (1 + place)
            greatest_surprise = max(greatest_surprise, unusual * lack)
    return features | {
        "length": total,
        "found": found,
        "found_share": found / (total or 1),
        "found_head": head_found / (head or 1),
        "found_run": len(lacks) + 3 if run is None else run,
        "found_rarest": rarest_found,
        "found_numbers": numbers - numbers_missing,
        "found_odds": in_favour,
        "found_best": best,
        "found_balance": in_favour - against,
        "missing_odds": against,
        "missing_worst": worst,
        "missing_surprise": surprise,
        "missing_greatest_surprise": greatest_surprise,
        "missing_early": early_surprise,
        "missing_numbers_share": numbers_missing / (numbers or 1),
    }


def _lack(word: Word, other: Description, lone_measures: list[Measure]) -> float:
    text = word.text
    found = standing(text, other) if text in other.letters else 0
    if found == WHOLE or text in (other.brand, other.mpn):
        return 0.0
    if word.kind in NUMERIC:
        if _is_restated(word, other, lone_measures):
            return 0.0
        if found or (len(text) > 2 and text in other.mpn):
            return _RESEMBLED
        # 10sp for 10 speed, or 25t for a bare 25.
        if (
            text[0].isdigit()
            and (number := text.rstrip(ascii_lowercase)) != text
            and number.isdigit()
            and standing(number, other) == WHOLE
        ):
            return _IN_DETAILS
    elif len(text) >= _STEM:
        # An inflected form, an abbreviation, or a part of a compound.
        if text[: max(_STEM, len(text) - 3)] in other.letters:
            return _RESEMBLED
    elif len(text) > 1 and (found or text in other.mpn) and any(text in code.text for code in other.codes):
        return _IN_CODE
    return _IN_DETAILS if len(text) > 1 and other.details and f" {word.meaning} " in other.details else 1.0


def _is_restated(word: Word, other: Description, lone_measures: list[Measure]) -> bool:
    """Whether the other offer has the number with another unit, or only one of them has a unit."""
    if word.kind != kinds.MEASURE:
        return any(word.text in each.spellings for each in other.measures)
    number = word.text.rstrip(ascii_lowercase).strip("0")
    return not number or not any(number == spelling.strip("0") for each in lone_measures for spelling in each.spellings)


def _lone_measures(own: Description, other: Description) -> list[Measure]:
    bare = [word.text for word in other.words if word.kind == kinds.NUMBER]
    return [
        each for each in own.measures if each.spellings.isdisjoint(bare) and not any(map(each.agrees, other.measures))
    ]


def _has_brand(brand: str, other: Description) -> bool:
    """By its start, since Canon is also Canon Inc."""
    return brand[:5] in other.letters or (bool(other.brand) and (brand[:5] in other.brand or other.brand[:5] in brand))
