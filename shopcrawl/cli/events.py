import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_json, show_json_list, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.review import login
from shopcrawl.cli.values import MOST_ROWS

if TYPE_CHECKING:
    from shopcrawl.extraction.events import Event
    from shopcrawl.store import StoredEvent


def events(
    city: Annotated[str | None, typer.Option(help="Only this city, in any form of its name.")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DATE", help="Only from this day on.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DATE", help="Only up to this day.")] = None,
    domain: Annotated[str | None, typer.Option(help="Only this site.")] = None,
    status: Annotated[
        Literal["accepted", "review", "confirmed", "rejected"] | None, typer.Option(help="Only this status.")
    ] = None,
    confirm: Annotated[list[str] | None, typer.Option(metavar="ID", help="Confirm this event; repeatable.")] = None,
    reject: Annotated[list[str] | None, typer.Option(metavar="ID", help="Reject this event; repeatable.")] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who decides; by default your login.")] = None,
    as_json: Json = False,
    ical: Annotated[bool, typer.Option("--ical", help="Print iCalendar, for calendars.")] = False,
    language: Annotated[
        Literal["cs", "en"] | None, typer.Option(help="Of the descriptions in --ical; by default en.")
    ] = None,
) -> None:
    """List the stored events, and confirm or reject them."""
    from shopcrawl.extraction.page.address import typed_url
    from shopcrawl.extraction.wanted import Wanted
    from shopcrawl.shop.formats.ical import calendar_of
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    if as_json and ical:
        raise InputError("give --json or --ical, not both")
    if language and not ical:
        raise InputError("--language goes with --ical")
    if confirm or reject:
        if (confirm and reject) or city or first or last or domain or status or ical:
            raise InputError("give either --confirm or --reject, with no option but --by and --json")
        _decide(confirm or reject or [], "confirmed" if confirm else "rejected", by or login(), as_json)
        return
    wanted, workspace = Wanted.typed(city, first, last), Workspace.find()
    if domain is not None and domain not in workspace.domains():
        domain = workspace.domain_of(typed_url(domain))
    with Store(workspace.crawled_database_url) as store:
        rows = store.events(domain, wanted, status)
        if ical:
            sys.stdout.buffer.write(calendar_of(rows, language or "en"))
        elif as_json:
            show_json_list(row.plain() for row in rows)
        else:
            show_events(rows)


def _decide(ids: list[str], status: str, by: str, as_json: bool) -> None:
    from shopcrawl.store import Store
    from shopcrawl.store.events.deciding import decide_events
    from shopcrawl.workspace import Workspace

    with Store(Workspace.find().crawled_database_url) as store:
        count = len(decide_events(store.database, ids, status, by))
    if as_json:
        show_json({"status": status, "by": by, "events": count})
    else:
        say(f"{status.capitalize()} {counted(count, 'event')} as {by}.")


def show_events(rows: Iterable["Event | StoredEvent"]) -> None:
    shown = list(islice(rows, MOST_ROWS + 1))
    if not shown:
        say("No events.")
        return
    headers = ("id",) * hasattr(shown[0], "id") + ("date", "time", "name", "city", "venue", "price", "status")
    show_table(headers, map(_cells, shown[:MOST_ROWS]))
    if len(shown) > MOST_ROWS:
        say(f"Only the first {MOST_ROWS} are shown; narrow the list, or use --json for all.")


def _cells(event: "Event | StoredEvent") -> tuple[object, ...]:
    from shopcrawl.extraction.findings import status_of

    days = f"{event.start} – {event.end}" if event.end else event.start
    price = None if event.price is None else f"{event.price} {event.currency or ''}".strip()
    status = ": ".join(filter(None, (getattr(event, "status", None) or status_of(event.relevance), event.note)))
    cells = days, event.time and f"{event.time:%H:%M}", event.name, event.city, event.venue, price, status
    return (event.id, *cells) if hasattr(event, "id") else cells
