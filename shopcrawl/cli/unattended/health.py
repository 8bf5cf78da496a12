from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import Domain, Json
from shopcrawl.cli.recording import user_name
from shopcrawl.cli.unattended.times import iso, local, span

if TYPE_CHECKING:
    from shopcrawl.monitoring.health.status import DomainStatus


def status(
    max_age: Annotated[
        int | None, typer.Option(min=1, max=100_000, metavar="HOURS", help="Older data makes a site unwell.")
    ] = None,
    overview: Annotated[
        bool, typer.Option("--overview", help="Show how full the parameters are, the last day, and what to do next.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show each site's health and the age of its data, or an overview of the shop.

    Exits with status 1 if a site is unwell.
    """
    from shopcrawl.monitoring.delivery.progress import delivery_status
    from shopcrawl.monitoring.health.status import domain_statuses
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    if overview:
        if max_age:
            raise InputError("--max-age is about the sites, so it does not go with --overview")
        from shopcrawl.cli.unattended.overview import show_overview

        raise typer.Exit(show_overview(workspace, as_json=as_json))
    with Store(workspace.database_url) if workspace.has_database else nullcontext() as store:
        database = store.database if store else None
        found = list(domain_statuses(workspace, database, timedelta(hours=max_age) if max_age else None))
        found += filter(None, [delivery_status(workspace, database)])
    now = datetime.now(UTC)
    if as_json:
        show_json([_plain(each, now) for each in found])
    elif found:
        _show(found, now)
    else:
        say("No sites. Add one with: shopcrawl add-site URL")
    raise typer.Exit(any(each.alerts for each in found))


def accept_changes(
    domain: Domain,
    parameter: Annotated[str | None, typer.Option(help="Only this parameter's alerts.")] = None,
    as_json: Json = False,
) -> None:
    """Say that what a site's alerts report is a real change.

    Its present size and fill rates become normal, and its suspect values stop waiting for review.
    What the last crawl took for an outage is stored by the next one.
    """
    from shopcrawl.monitoring import health
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    site = workspace.site(domain)
    with Store(workspace.crawled_database_url) as store:
        accepted = health.accept_changes(store, site, parameter, user_name())
    if as_json:
        show_json([alert.plain() for alert in accepted])
    else:
        say("\n".join(f"Accepted: {alert}" for alert in accepted) or f"{domain} has no change to accept.")


def _plain(each: "DomainStatus", now: datetime) -> dict[str, object]:
    return {
        "domain": each.domain,
        "state": each.state,
        "products": each.products,
        "crawled_at": iso(each.crawled_at),
        "age_seconds": int((now - each.crawled_at).total_seconds()) if each.crawled_at else None,
        "due_at": iso(each.due_at),
        "alerts": [alert.plain() for alert in each.alerts],
        "price_drops": [alert.plain() for alert in each.price_drops],
    }


def _show(found: list["DomainStatus"], now: datetime) -> None:
    from shopcrawl.monitoring.health.checks import CHANGES

    rows = [
        (
            each.domain,
            ", ".join(dict.fromkeys(alert.kind for alert in each.alerts)) or each.state,
            each.products,
            span(now - each.crawled_at) if each.crawled_at else "never crawled",
            each.due_at and ("due" if each.due_at <= now else local(each.due_at)),
        )
        for each in found
    ]
    show_table(("domain", "state", "products", "age of data", "next crawl"), rows)
    for each in found:
        for alert in (*each.alerts, *each.price_drops):
            say(str(alert))
            if alert.kind == "held":
                say(f"  To see the changes: shopcrawl deliveries {alert.parameter} --changes")
        if any(alert.kind in CHANGES for alert in each.alerts):
            say(f"  If the site has really changed so: shopcrawl accept-changes {each.domain}")
