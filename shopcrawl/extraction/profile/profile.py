"""What has been learned of a site: for each layout of its product pages, verdicts with their evidence."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from hashlib import sha256

from shopcrawl.extraction.profile.signs import are_alike


class Claim(StrEnum):
    PLACE = "place"
    """Pages that were sure had the value here."""
    RIVAL = "rival"
    """Pages that were sure had another value than the one here."""
    FURNITURE = "furniture"
    """The template prints this here, whatever the product's value is."""
    SAME = "same"
    """What ought to tell products apart is the same for nearly all."""
    DISTINCT = "distinct"
    """A barcode that only the source gives differs from product to product."""
    OWN_BRAND = "own_brand"
    MARKUP_AGREES = "markup_agrees"
    MARKUP_DIFFERS = "markup_differs"
    BLOCK = "block"
    MARK = "mark"
    """`place` is a point or a comma, and `value` is its role in numbers."""


@dataclass(frozen=True)
class Verdict:
    claim: Claim
    field: str
    """Empty for what is about rows."""
    products: int
    """How many bear it out."""
    out_of: int
    place: str = ""
    value: str = ""
    """For a place that vouches: the only value that it has shown, and so the only one that it vouches for."""
    text: str = ""
    weight: float = 0
    """The log of the odds that it adds."""


@dataclass(frozen=True)
class Layout:
    skeleton: frozenset[int]
    products: int
    verdicts: tuple[Verdict, ...]

    def about(self, field: str, *claims: Claim) -> list[Verdict]:
        return [each for each in self.verdicts if each.field == field and each.claim in claims]


@dataclass(frozen=True)
class Profile:
    layouts: tuple[Layout, ...] = ()
    """The commonest first."""

    def layout_of(self, skeleton: frozenset[int]) -> Layout | None:
        """None after a redesign, until enough pages have shown the new one."""
        return next((each for each in self.layouts if are_alike(each.skeleton, skeleton)), None)

    @cached_property
    def digest(self) -> str:
        """It stays the same while only the counts grow."""
        said = [
            (sorted(layout.skeleton), sorted((v.claim, v.field, v.place, v.value, v.weight) for v in layout.verdicts))
            for layout in self.layouts
        ]
        return sha256(repr(said).encode()).hexdigest()[:32]
