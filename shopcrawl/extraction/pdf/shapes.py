"""What stands on a PDF's page. Lengths are in points, and y grows downwards."""

from dataclasses import dataclass, field

Point = tuple[float, float]


@dataclass(slots=True, eq=False)
class Text:
    """A word, or several that follow each other on a line."""

    text: str
    left: float
    right: float
    base: float
    """The y of the line that its letters stand on."""
    size: float
    bold: bool = False
    words: tuple["Text", ...] = ()

    @property
    def top(self) -> float:
        return self.base - 0.8 * self.size

    @property
    def bottom(self) -> float:
        return self.base + 0.2 * self.size

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return self.base - 0.3 * self.size


Line = list[Text]
"""Texts side by side, from the left."""


@dataclass(slots=True)
class Stroke:
    """A level or upright line: drawn, or the edge of a shaded box."""

    at: float
    """Its y if it is level, its x if it is upright."""
    start: float
    end: float


@dataclass
class Sheet:
    """One page."""

    height: float
    words: list[Text] = field(default_factory=list)
    level: list[Stroke] = field(default_factory=list)
    upright: list[Stroke] = field(default_factory=list)


def turned(point: Point, quarter: int) -> Point:
    """A point of the file, on a page that is turned back by so many right angles."""
    x, y = point
    return ((x, -y), (y, x), (-x, y), (-y, -x))[quarter]
