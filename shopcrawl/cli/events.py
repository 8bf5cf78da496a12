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
    correct: Annotated[str | None, typer.Option(metavar="ID", help="Correct this event with --set.")] = None,
    fields: Annotated[
        list[str] | None, typer.Option("--set", metavar="FIELD=VALUE", help="Such as city=Brno; repeatable.")
    ] = None,
    undo: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Take back this event's decision and corrections.")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who decides; by default your login.")] = None,
    as_json: Json = False,
    ical: Annotated[bool, typer.Option("--ical", help="Print iCalendar, for calendars.")] = False,
    language: Annotated[
        Literal["cs", "en"] | None, typer.Option(help="Of the descriptions in --ical; by default en.")
    ] = None,
) -> None:
    """List the stored events, and confirm, reject or correct them."""
    from shopcrawl.extraction.page.address import typed_url
    from shopcrawl.extraction.wanted import Wanted
    from shopcrawl.shop.formats.ical import calendar_of
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    if as_json and ical:
        raise InputError("give --json or --ical, not both")
    if language and not ical:
        raise InputError("--language goes with --ical")
    if bool(correct) != bool(fields):
        raise InputError("--correct and --set go together, as in --correct ID --set city=Brno")
    asked = {"confirmed": confirm, "rejected": reject, "undone": undo, "corrected": [correct] if correct else None}
    if actions := [(action, ids) for action, ids in asked.items() if ids]:
        if len(actions) > 1 or city or first or last or domain or status or ical:
            raise InputError(
                "give either --confirm or --reject, or else --correct or --undo, with no option but --by and --json"
            )
        _decide(*actions[0], fields or [], by or login(), as_json)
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


def _decide(status: str, ids: list[str], fields: list[str], by: str, as_json: bool) -> None:
    from shopcrawl.store import Store
    from shopcrawl.store.events.deciding import correct_event, decide_events
    from shopcrawl.workspace import Workspace

    if wrong := [each for each in fields if "=" not in each]:
        raise InputError(f"--set takes FIELD=VALUE, not '{wrong[0]}'")
    typed = {field.strip().lower(): text for field, _, text in (each.partition("=") for each in fields)}
    with Store(Workspace.find().crawled_database_url) as store:
        database = store.database
        count = len([correct_event(database, ids[0], typed, by)] if typed else decide_events(database, ids, status, by))
    if as_json:
        show_json({"status": status, "by": by, "events": count})
    else:
        say(f"{'Undid' if status == 'undone' else status.capitalize()} {counted(count, 'event')} as {by}.")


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
    from shopcrawl.shop.formats.series import series_text

    days = f"{event.start} – {event.end}" if event.end else event.start
    days = f"{days} ({series_text(event.repeats)})" if event.repeats else days
    hours = "–".join(f"{hour:%H:%M}" for hour in (event.time, event.end_time) if hour) or None
    sites = [source.domain for source in getattr(event, "sources", ())]
    name = f"{event.name} ({', '.join(sites)})" if len(sites) > 1 else event.name
    price = None if event.price is None else f"{event.price} {event.currency or ''}".strip()
    status = ": ".join(filter(None, (getattr(event, "status", None) or status_of(event.relevance), event.note)))
    cells = days, hours, name, event.city, event.venue, price, status
    return (event.id, *cells) if hasattr(event, "id") else cells
