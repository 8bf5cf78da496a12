from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.unattended.times import iso, local, span

if TYPE_CHECKING:
    from shopcrawl.store.watch.runs import PastRun


def runs(
    domain: Annotated[str | None, typer.Argument(help="Only this site.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=100_000, help="How many of the newest to list.")] = 30,
    as_json: Json = False,
) -> None:
    """List past runs, the newest first."""
    from shopcrawl.monitoring.health.status import recent_runs
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace, found = Workspace.find(), []
    if workspace.has_database:
        with Store(workspace.database_url) as store:
            found = recent_runs(workspace, store.database, domain, limit)
    if as_json:
        show_json(
            [vars(run) | {"started_at": iso(run.started_at), "finished_at": iso(run.finished_at)} for run in found]
        )
    elif found:
        headers = ("run", "domain", "started", "took", "status", "pages", "unchanged", "gone", "errors", "note")
        show_table(headers, map(_row, found))
    else:
        say("No runs.")


def _row(run: "PastRun") -> tuple[object, ...]:
    summary = run.summary
    scope = "reextract" if not run.is_crawl else "part of the site" if run.is_partial else None
    limit = summary.get("reason") if run.status == "incomplete" else None
    return (
        run.id,
        run.domain,
        local(run.started_at),
        span(run.finished_at - run.started_at) if run.finished_at else None,
        run.status,
        sum(summary["pages"].values()) if "pages" in summary else None,
        summary.get("unchanged"),
        summary.get("gone"),
        sum(error["count"] for error in summary["errors"]) if "errors" in summary else None,
        summary.get("failure") or limit or scope,
    )
