"""Dates and times of day in running text."""

from shopcrawl.values.dates.finder import find_dates, scan_dates
from shopcrawl.values.dates.model import Mention
from shopcrawl.values.dates.typed import parse_day

__all__ = ["Mention", "find_dates", "parse_day", "scan_dates"]
