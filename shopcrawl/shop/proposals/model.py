from dataclasses import dataclass, field
from typing import NamedTuple

from shopcrawl.extraction.catalog import Parameter


class Place(NamedTuple):
    """A category of the catalog, and the names of new ones that lead on from it."""

    category: str | None = None
    new: tuple[str, ...] = ()


@dataclass
class Item:
    """What one source says of one product. The shop's own attributes are a source with no domain."""

    domain: str | None
    url: str | None
    product: int | None
    language: str | None
    category: str | None
    rows: list[tuple[str, str, tuple[str, ...]]]
    """Each has its label, value and headings."""
    place: Place | None = None
    """Where it belongs; None if that was not looked into."""


@dataclass(frozen=True)
class NewCategory:
    key: str
    name: str
    parent: str | None
    products: int


@dataclass(frozen=True)
class Proposal:
    key: str
    parameter: Parameter
    categories: tuple[str | None, ...]
    """Where it is to be defined."""
    labels: tuple[str, ...]
    """As printed, without their units; the commonest first."""
    samples: tuple[str, ...]
    products: int
    """How many of the shop's products it would fill."""
    pages: int
    sites: tuple[str, ...]
    is_advised: bool = False
    """Whether it is common, and both its name and its values are in the shop's language."""
    is_synonym: bool = False
    """Whether its first label is to be another name of the existing parameter with this key."""
    moved_from: tuple[str, ...] = ()
    """The categories that define it already, below the one that it is proposed for. It moves up from them."""
    repeats: str | None = None
    """The name of a parameter, or of another proposal, that says much the same."""


@dataclass
class Proposals:
    parameters: list[Proposal] = field(default_factory=list)
    """Those that would fill the most come first."""
    categories: dict[str, NewCategory] = field(default_factory=dict)
    """By key, parents first."""
    known: list[Proposal] = field(default_factory=list)
    """Labels that the vocabulary already gives to a parameter. They need no synonym, but may be given one."""
    read: int = 0
    stored: int = 0
    """How many items there are, of which `read` were looked at."""

    @property
    def advised(self) -> list[Proposal]:
        return [each for each in self.parameters if each.is_advised]

    def needed_for(self, proposals: list[Proposal]) -> list[NewCategory]:
        """The new categories that these go into, with those above them."""
        needed = {key for each in proposals for key in each.categories}
        for category in reversed(self.categories.values()):
            if category.key in needed:
                needed.add(category.parent)
        return [each for key, each in self.categories.items() if key in needed]
