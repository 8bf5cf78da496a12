from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_json_list, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.review import login

if TYPE_CHECKING:
    from shopcrawl.store.events.answers import SiteAnswer


def event_answers(
    domain: Annotated[str | None, typer.Argument(metavar="[DOMAIN]", help="The site.")] = None,
    city: Annotated[str | None, typer.Option(help="All the site's events are in this city.")] = None,
    news: Annotated[str | None, typer.Option(metavar="URL", help="This page lists news, not events.")] = None,
    undo: Annotated[int | None, typer.Option(metavar="NUMBER", help="Take this answer back.")] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who answers; by default your login.")] = None,
    as_json: Json = False,
) -> None:
    """Answer for all of a site's events at once, or list such answers."""
    from shopcrawl.extraction.page.address import typed_url
    from shopcrawl.store import Store
    from shopcrawl.store.events import answers
    from shopcrawl.workspace import Workspace

    if sum(each is not None for each in (city, news, undo)) > 1:
        raise InputError("give only one of --city, --news and --undo")
    if city is not None and not domain:
        raise InputError("--city needs a site: shopcrawl event-answers DOMAIN --city CITY")
    workspace, site = Workspace.find(), domain or news
    if site and site not in workspace.domains():
        site = workspace.domain_of(typed_url(site))
    with Store(workspace.crawled_database_url) as store:
        if undo is not None:
            answer = answers.withdraw_answer(store.database, undo, by or login())
        elif site and city is not None:
            answer = answers.answer_city(store.database, site, city, by or login())
        elif site and news:
            answer = answers.answer_news(store.database, site, typed_url(news), by or login())
        else:
            with store.database.reading() as connection:
                _show([each for each in answers.site_answers(connection) if site in (None, each.domain)], as_json)
            return
    if as_json:
        show_json(asdict(answer) | {"withdrawn": undo is not None})
    else:
        say(f"Answer {answer.id} is {'saved' if undo is None else 'taken back'}: {_said(answer)}.")


def _show(answers: list["SiteAnswer"], as_json: bool) -> None:
    if as_json:
        show_json_list(map(asdict, answers))
    elif answers:
        show_table(("number", "answer", "by"), ((each.id, _said(each), each.by) for each in answers))
    else:
        say("No answers.")


def _said(answer: "SiteAnswer") -> str:
    return f"everything on {answer.domain} is in {answer.city}" if answer.city else f"{answer.news} is news"
