"""Prices over time: a stepped line for each source. The template draws it as SVG."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from shopcrawl.shop.prices.comparing import OUT_OF_STOCK
from shopcrawl.shop.prices.timeline import Source, Timeline

WIDTH, HEIGHT = 720, 230
LEFT, RIGHT, TOP, BOTTOM = 84, 706, 12, 204
_DAYS_NAMED = 5


@dataclass(frozen=True)
class Line:
    source: Source
    on_sale: str
    sold_out: str
    """Both are the data of an SVG path."""
    end: tuple[float, float] | None
    """Where today's price stands, if there is one."""


class PriceChart:
    """False where no price can be drawn. A price with no rate is not."""

    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM

    def __init__(self, timeline: Timeline) -> None:
        priced = [(each, source) for source in timeline.sources for each in source.periods if each.converted]
        self.ticks: list[Decimal] = []
        if priced:
            self._end = max(max(each.valid_from, each.valid_until or source.seen_at) for each, source in priced)
            self._start = min(self._end - timedelta(days=1), *(each.valid_from for each, _ in priced))
            prices = list(filter(None, (timeline.own_price, *(each.converted for each, _ in priced))))
            self.ticks = _ticks(min(prices), max(prices))
        self.lines = list(map(self._line, timeline.sources))

    def __bool__(self) -> bool:
        return bool(self.ticks)

    @property
    def days(self) -> list[datetime]:
        steps = min(_DAYS_NAMED - 1, (self._end - self._start).days)
        return [self._start + (self._end - self._start) * step / steps for step in range(steps + 1)]

    def x(self, at: datetime) -> float:
        return round(LEFT + (RIGHT - LEFT) * ((at - self._start) / (self._end - self._start)), 1)

    def y(self, price: Decimal) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * float((price - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])), 1)

    def _line(self, source: Source) -> Line:
        """A line ends where its page was last seen, and breaks at each gap."""
        paths: tuple[list[str], list[str]] = [], []
        ended_at, level = None, 0.0
        for each in source.periods:
            if each.converted:
                y, until = self.y(each.converted), each.valid_until or max(source.seen_at, each.valid_from)
                start = f"M{self.x(each.valid_from)} {level if ended_at == each.valid_from else y}"
                paths[each.availability == OUT_OF_STOCK].append(f"{start}V{y}H{self.x(until)}")
                ended_at, level = until, y
        last = source.periods[-1]
        end = (self.x(ended_at), level) if ended_at and last.converted and not last.valid_until else None
        return Line(source, "".join(paths[0]), "".join(paths[1]), end)


def _ticks(low: Decimal, high: Decimal) -> list[Decimal]:
    """Round numbers from below `low` to above `high`, in about five steps."""
    least = max(high - low, high / 20) / 4
    step = next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(least.adjusted())) >= least)
    return [step * number for number in range(max(0, math.ceil(low / step) - 1), math.floor(high / step) + 2)]
