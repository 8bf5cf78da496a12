from dataclasses import dataclass, replace
from typing import Self

from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import Price


@dataclass(frozen=True)
class Spot:
    """A span of the page's visible text that a rule has reached."""

    start: int
    end: int
    relevance: float = 1.0
    label: str | None = None
    note: Message | None = None
    price: Price | None = None
    """Set where the text alone misleads, since only a tag parts the cents: 229<sup>99</sup>."""
    label_start: int | None = None
    is_own: bool | None = None
    """Where the page tells of several models: whether the value is known to be that of its own."""

    def narrowed(self, start: int, end: int) -> Self:
        return replace(self, start=start, end=end)

    def weighed(self, factor: float, note: Message) -> Self:
        """The spot with its relevance multiplied by `factor`. A slight doubt does not replace an earlier note."""
        if factor >= 1:
            return self
        grave = factor < 0.9 or not self.note
        return replace(self, relevance=self.relevance * max(factor, 0), note=note if grave else self.note)
