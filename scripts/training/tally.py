"""Counts right and wrong answers."""

from dataclasses import astuple, dataclass
from typing import Self

from shopcrawl.extraction.findings import ANSWERED, TRUSTED


@dataclass
class Tally:
    wanted: float = 0
    given: float = 0
    right: float = 0
    trusted: float = 0
    trusted_right: float = 0

    def add(self, relevance: float, *, right: bool, wanted: bool = True, weight: float = 1) -> None:
        """One case, with a relevance of 0 for no answer. A wrong answer counts against both precision and recall."""
        self.wanted += weight * wanted
        if relevance >= ANSWERED:
            self.given += weight
            self.right += weight * right
        if relevance >= TRUSTED:
            self.trusted += weight
            self.trusted_right += weight * right

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.given + self.wanted or 1)

    @property
    def trusted_recall(self) -> float:
        return self.trusted_right / (self.wanted or 1)

    @property
    def trusted_precision(self) -> float:
        return self.trusted_right / (self.trusted or 1)

    def __str__(self) -> str:
        return f"F1 {self.f1:.3f}; from 0.9: precision {self.trusted_precision:.3f}, recall {self.trusted_recall:.3f}"
