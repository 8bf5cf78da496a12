"""CPU time of the events step: on long programmes, and on the sample shops' product pages.

python -m tests.benchmarks.events
"""

import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from shopcrawl import Page, find_events
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import steps
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.runs import Crawl

CHECKOUT = Path(__file__).parents[2]
TODAY = date(2027, 3, 10)
TOWNS = ("Brno", "Praha", "Zlín", "Opava", "Plzeň")
LAYOUTS = {
    "table": ("table", "<tr><td>{day}<td>19:00<td><a href='/{n}'>{name}</a><td>Klub Kotel, {town}<td>250 Kč"),
    "cards": ("div", "<div><h3><a href='/{n}'>{name}</a></h3><p>{day} 19:00<p>Klub Kotel, {town}<p>250 Kč</div>"),
    "lines": ("p", "{day} 19:00 – {name} – Klub Kotel, {town}<br>"),
    "headings": ("div", "<h2>{day}</h2><p>19:00 {name}, Klub Kotel, {town}</p>"),
    "sentences": ("div", "<p>Koncert „{name}“ se koná {day} od 19:00 v Brně a těšíme se na vás.</p>"),
}


def programme(layout, count):
    tag, row = LAYOUTS[layout]
    days = (TODAY + timedelta(1 + n * 300 // count) for n in range(count))
    rows = (
        row.format(n=n, day=f"{day.day}. {day.month}. {day.year}", name=f"Kapela K{n}x", town=TOWNS[n % 5])
        for n, day in enumerate(days)
    )
    return Page(f"<html lang=cs><h1>Koncerty</h1><{tag}>{''.join(rows)}</{tag}>", "https://akce.example/")


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def stored(page, events):
    """The seconds of a first crawl and of a second."""
    with tempfile.TemporaryDirectory() as folder, Store(f"sqlite:///{folder}/events.db") as store:
        for _ in range(2):
            with Crawl(store, "akce.example") as crawl:
                yield timed(crawl.save, [Reading(page, page.url, "akce.example", events=events)])[1]


def programmes():
    find_events(programme("table", 10), TODAY)
    for layout in LAYOUTS:
        for count in (1000, 8000):
            page = programme(layout, count)
            events, seconds = timed(find_events, page, TODAY)
            saves = ", ".join(f"{each:.2f} s" for each in stored(page, events))
            print(f"{layout}, {count} rows: {len(events)} events in {seconds:.2f} s; stored twice in {saves}")


def products():
    workspace, step, spent = Workspace(CHECKOUT), steps.events_of, []

    def events_of(*arguments):
        events, seconds = timed(step, *arguments)
        spent.append(seconds)
        return events

    steps.events_of = events_of
    for _ in range(2):  # The first round loads the word lists.
        pages = []
        for path in (CHECKOUT / "data" / "sites").rglob("*.html"):
            address = f"https://{path.relative_to(CHECKOUT / 'data' / 'sites')}"
            site = workspace.site_of(address)
            reading, seconds = timed(
                steps.read_page, site, site.page(path.read_text("utf-8"), address), datetime.now(UTC)
            )
            pages += [(seconds, spent[-1])] * (reading.kind is Kind.PRODUCT)
    whole, part = (1000 * sum(each) / len(pages) for each in zip(*pages, strict=True))
    print(f"{len(pages)} product pages: {part:.2f} ms of {whole:.1f} ms a page")


if __name__ == "__main__":
    products()
    programmes()
