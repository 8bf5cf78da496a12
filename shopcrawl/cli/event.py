from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.terminal import say, show_json
from shopcrawl.cli.events import show_events
from shopcrawl.cli.extract import Source, open_page
from shopcrawl.cli.options import Json

if TYPE_CHECKING:
    from shopcrawl.extraction.events import Event, Refusal

NO_EVENT, BAD_INPUT = 1, 2


def event(
    source: Source,
    date: Annotated[str, typer.Argument(metavar="DATE", help="Such as 14.4.2027, 2027-04-14 or '14. dubna 2027'.")],
    city: Annotated[str, typer.Argument(metavar="CITY")],
    tolerant: Annotated[bool, typer.Option("--tolerant", help="Accept looser dates and places.")] = False,
    today: Annotated[str | None, typer.Option(metavar="DATE", help="The day on which the page was saved.")] = None,
    as_json: Json = False,
) -> None:
    """Find the event on DATE in CITY on one page. Exits with 1 if there is none, and with 2 on bad input."""
    from shopcrawl.extraction.events import Refusal
    from shopcrawl.extraction.reports import plain_event

    try:
        answer, page_chars = _ask(source, date, city, tolerant, today)
    except (ShopcrawlError, OSError) as error:
        say(f"error: {error}", err=True)
        raise typer.Exit(BAD_INPUT) from error
    if isinstance(answer, Refusal):
        if as_json:
            show_json({"found": False, "reason": answer.reason, "message": answer.value})
        else:
            say(f"No event: {answer.value}.", err=True)
        raise typer.Exit(NO_EVENT)
    if as_json:
        page = {"title": answer.title, "headline": answer.headline, "chars": len(answer.text), "page_chars": page_chars}
        show_json({"found": True} | plain_event(answer) | page)
    else:
        say(f"Title:    {answer.title or ''}\nHeadline: {answer.headline or ''}\nText:     {answer.text}")
        say(f"Length:   {len(answer.text)} of the page's {page_chars} characters\n")
        show_events([answer])


def _ask(source: str, date: str, city: str, tolerant: bool, saved_on: str | None) -> tuple["Event | Refusal", int]:
    """The answer, and the length of the page's visible text."""
    from datetime import UTC, datetime

    from shopcrawl.extraction.clock import local_time
    from shopcrawl.extraction.events import search_event
    from shopcrawl.extraction.values.dates import parse_day
    from shopcrawl.extraction.wanted import checked_city
    from shopcrawl.workspace import Workspace

    today = local_time(datetime.now(UTC), checked_city(city)).date() if saved_on is None else parse_day(saved_on)
    day = parse_day(date, today)
    try:
        workspace = Workspace.find()
    except ShopcrawlError:
        workspace = None
    page = open_page(workspace, source)
    return search_event(page, day, city, today, tolerant), len(page.visible.text)
