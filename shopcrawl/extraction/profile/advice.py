"""What a profile changes on one page. It follows from the signs alone, so no page is parsed to find that out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.profile.profile import Claim, Layout, Profile, Verdict
from shopcrawl.extraction.profile.signs import Seen, Sign, Signs, by_place, value_shares


@dataclass(frozen=True)
class Revision:
    """For one field."""

    dropped: tuple[tuple[str, str], ...] = ()
    """The places and values that are furniture."""
    doubted: Claim | None = None
    """What speaks against the best value."""
    vouched: str | None = None
    weight: float = field(default=0, repr=False)
    """It is added to every candidate that is not at one of the `beaten` places: an unknown rival keeps its chance."""
    beaten: frozenset[str] = field(default=frozenset(), repr=False)
    is_freed: bool = False
    """Whether the site has told what the page was held for."""

    def weight_at(self, place: str, value: str) -> float:
        return 0 if place in self.beaten and value != self.vouched else self.weight


@dataclass(frozen=True)
class Advice:
    fields: dict[str, Revision] = field(default_factory=dict)
    blocks: tuple[str, ...] = ()
    """The digests of those that nearly every page repeats."""
    marks: dict[str, str] = field(default_factory=dict)
    """The roles of those that the page leaves open."""

    @property
    def digest(self) -> str:
        """A page is read again when this changes, which it does not when the same evidence only grows."""
        return sha256(repr(self).encode()).hexdigest()[:32]


def advise(profile: Profile, signs: Signs) -> Advice:
    if not (layout := profile.layout_of(signs.skeleton)):
        return Advice()
    fields = {key: found for key, seen in signs.fields.items() if (found := _revision(layout, key, seen)) != Revision()}
    blocks = sorted(each.value for each in layout.about("", Claim.BLOCK) if each.value in signs.blocks)
    marks = {each.place: each.value for each in layout.about("", Claim.MARK) if each.place in signs.open_marks}
    return Advice(fields, tuple(blocks), marks)


def _revision(layout: Layout, key: str, seen: Seen) -> Revision:
    same = {each.value for each in layout.about(key, Claim.SAME)}
    furniture = {(each.place, each.value) for each in layout.about(key, Claim.FURNITURE)}
    if key != "price" and any(sign.value not in same and sign.score > 0 for sign in seen.signs):
        furniture |= {sign[:2] for sign in seen.signs if sign.value in same}
    kept = [sign for sign in seen.signs if sign[:2] not in furniture]
    best = next(iter(value_shares(kept)), None)
    own = [sign for sign in kept if sign.value == best]
    # A page that is sure in spite of the furniture need not be read again for it.
    is_sure = best is not None and best == seen.sure
    dropped = () if is_sure else tuple(sorted({sign[:2] for sign in seen.signs} & furniture))
    if best in same and value_shares(kept)[best] >= ANSWERED:
        return Revision(dropped, Claim.SAME)
    is_unconfirmed = bool(own) and all(sign.is_unseen for sign in own) and not seen.markup_agrees
    if is_unconfirmed and layout.about(key, Claim.MARKUP_DIFFERS) and any(map(_is_markup, own)):
        return Revision(dropped, Claim.MARKUP_DIFFERS if is_sure or dropped else None)
    if is_sure or (seen.sure and not dropped):
        return Revision()
    return _vouching(layout, key, seen, kept, Revision(dropped))


def _vouching(layout: Layout, key: str, seen: Seen, kept: Sequence[Sign], plain: Revision) -> Revision:
    """Only where the evidence makes the page's likeliest value sure."""
    best, share = next(iter(value_shares(kept).items()), ("", 0))
    backing = [each for each in layout.verdicts if each.field == key and _backs(each, best, kept)]
    if seen.is_held:
        backing = list(filter(_frees, backing))
    elif share >= TRUSTED and not plain.dropped:
        return plain  # The doubt is about what the value means, and not about where it stands.
    if not backing:
        return plain
    strongest = max(backing, key=lambda each: (not each.value, each.weight))
    # A place that has shown a single value has never had to be right against a rival.
    beaten = frozenset(each.place for each in layout.about(key, Claim.RIVAL) if not strongest.value)
    revision = replace(plain, vouched=best, weight=strongest.weight, beaten=beaten, is_freed=seen.is_held)
    raised = [sign._replace(score=sign.score + revision.weight_at(*sign[:2])) for sign in kept]
    return revision if plain.dropped or value_shares(raised)[best] >= TRUSTED else plain


def _backs(verdict: Verdict, value: str, signs: Sequence[Sign]) -> bool:
    if verdict.claim in (Claim.PLACE, Claim.DISTINCT):
        return by_place(signs)[verdict.place] == {value} and verdict.value in ("", value)
    if verdict.claim is Claim.MARKUP_AGREES:
        return {sign.value for sign in signs if _is_markup(sign)} == {value}
    return verdict.claim is Claim.OWN_BRAND and verdict.value == value


def _frees(verdict: Verdict) -> bool:
    """True markup does not free a brand: a platform gives the shop's name wherever nobody has typed a brand."""
    return verdict.claim is (Claim.OWN_BRAND if verdict.field == "brand" else Claim.MARKUP_AGREES)


def _is_markup(sign: Sign) -> bool:
    """Of the markup that tells of the page's product, which is what was compared with the text."""
    return sign.place.partition(":")[0] == "markup"
