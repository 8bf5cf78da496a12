from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.answers import answers_in
from shopcrawl.cli.options import CsvEncoding, Json

if TYPE_CHECKING:
    from shopcrawl.teaching.answers import Answer
    from shopcrawl.teaching.evaluation import Score
    from shopcrawl.workspace import Workspace


def evaluate(
    domain: Annotated[str | None, typer.Argument(help="Only this site.")] = None,
    source: Annotated[Path | None, typer.Option("--from", help="A CSV of right answers.")] = None,
    encoding: CsvEncoding = None,
    as_json: Json = False,
) -> None:
    """Measure today's rules against confirmed values or a CSV of right answers, and list the misses."""
    from shopcrawl.cli.pages import known_pages
    from shopcrawl.teaching.answers import by_domain
    from shopcrawl.teaching.evaluation import evaluate_site
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    if domain:
        workspace.site(domain)  # A misspelt one is named as such.
    given = answers_in(source, workspace.catalog, encoding) if source else _confirmed(workspace, domain)
    groups = by_domain(workspace, given)
    sites = [workspace.site(each) for each in groups if domain in (None, each)]
    if not sites:
        lack = (
            f"{source} has no page of {domain}"
            if source
            else "no values are confirmed; give right answers with --from FILE"
        )
        raise InputError(lack)
    scores: list[Score] = []
    faults: list[InputError] = []
    for site in sites:
        answers = groups[site.domain]
        found, unread = evaluate_site(site, answers, known_pages(workspace, site, (answer.url for answer in answers)))
        scores, faults = scores + found, faults + unread
    if as_json:
        show_json([asdict(score) | {"precision": score.precision, "recall": score.recall} for score in scores])
    else:
        _show(scores)
    for fault in faults:
        say(f"error: {fault}", err=True)
    raise typer.Exit(bool(faults))


def _confirmed(workspace: "Workspace", domain: str | None) -> list["Answer"]:
    from shopcrawl.store import Store
    from shopcrawl.teaching.answers import Answer

    if not workspace.has_database:
        return []
    with Store(workspace.database_url) as store:
        return [Answer(row.url, row.parameter, row.text) for row in store.values(domain, status="confirmed")]


def _show(scores: list["Score"]) -> None:
    show_table(
        ("domain", "parameter", "answers", "precision", "recall", "accepted wrongly"),
        (
            (
                each.domain,
                each.parameter,
                each.wanted,
                _share(each.precision),
                _share(each.recall),
                each.accepted_wrongly,
            )
            for each in scores
        ),
    )
    if misses := [miss for score in scores for miss in score.misses]:
        say("\nMisses:")
        rows = ((miss.url, miss.parameter, miss.wanted or "-", miss.given or "-", miss.status) for miss in misses)
        show_table(("page", "parameter", "right answer", "found", "status"), rows)


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
