"""A run's progress and summary for people."""

import time

from shopcrawl.base.terminal import counted, say, show_table
from shopcrawl.crawl.summary import Summary

SECONDS_APART = 5


class Countdown:
    """Prints now and then how far a run over a known number of pages is. A short run prints nothing."""

    def __init__(self, domain: str, total: int) -> None:
        self._domain, self._total, self._done = domain, total, 0
        self._began = self._printed_at = time.monotonic()

    def advance(self, pages: int) -> None:
        self._done += pages
        if (now := time.monotonic()) - self._printed_at >= SECONDS_APART and self._done < self._total:
            self._printed_at = now
            left = (now - self._began) * (self._total / self._done - 1)
            time_left = f"{left / 60:.0f} min" if left >= 90 else f"{left:.0f} s"
            say(f"{self._domain}: {self._done} of {self._total} pages, about {time_left} left", err=True)

    def end(self) -> None:
        if self._printed_at > self._began:
            say(f"{self._domain}: {self._done} of {self._total} pages; checking, matching and settling", err=True)


def progress_line(summary: Summary) -> str:
    counts = {"page": summary.kinds.total(), "product": summary.kinds["product"]}
    if summary.datasheets["stored"] and not summary.pdfs_are_pages:
        counts["datasheet"] = summary.datasheets["stored"]
    counts |= ({"event": summary.events} if summary.events else {}) | {"error": summary.errors.total()}
    parts = [counted(count, noun) for noun, count in counts.items()]
    parts += [f"{count} {what}" for what, count in (("unchanged", summary.unchanged), ("gone", summary.gone)) if count]
    return f"{summary.site.domain}: {', '.join(parts)}"


def print_summary(summary: Summary) -> None:
    """Prints to standard error, because `-o -:jsonl` writes the items to standard output."""
    say(
        progress_line(summary) + (f" (stopped by {summary.reason})" if summary.status == "incomplete" else ""), err=True
    )
    rows = [
        (key, f"{(counts['accepted'] + counts['review']) / (counts['products'] or 1):.0%}", *counts.values())
        for key, counts in summary.fill().items()
    ]
    if rows and summary.kinds:
        show_table(("parameter", "filled", "products", "accepted", "review"), rows, err=True)
        if any(counts["review"] for counts in summary.fill().values()):
            say("  These are the doubts before your answers; 'shopcrawl review' lists what still waits.", err=True)
    for cause, count in summary.errors.most_common():
        say(f"  {counted(count, 'error')}: {cause} ({'such as ' * (count > 1)}{summary.examples[cause]})", err=True)
    for cause, count in summary.skipped.most_common():
        say(f"  {count} skipped: {cause}", err=True)
    for warning in summary.warnings:
        say(f"  {warning}", err=True)
    for alert in summary.alerts:
        say(f"alert: {alert}", err=True)
    if summary.failure:
        say(f"error: {summary.failure}", err=True)
