"""Dates and times of day in running text."""

from shopcrawl.extraction.values.dates.clock import Clock, find_clocks
from shopcrawl.extraction.values.dates.finder import find_dates, scan_dates
from shopcrawl.extraction.values.dates.lexicon import lexicon
from shopcrawl.extraction.values.dates.model import Mention, calendar_day, nearest_day
from shopcrawl.extraction.values.dates.typed import parse_day

__all__ = [
    "Clock",
    "Mention",
    "calendar_day",
    "find_clocks",
    "find_dates",
    "lexicon",
    "nearest_day",
    "parse_day",
    "scan_dates",
]
