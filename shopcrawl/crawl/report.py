"""A run's summary for people."""

from shopcrawl.base.terminal import counted, say, show_table
from shopcrawl.crawl.summary import Summary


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
