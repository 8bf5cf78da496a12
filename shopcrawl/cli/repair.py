"""Commands for after a redesign or a change of rules."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import Domain, Json
from shopcrawl.cli.stopping import stop_request

if TYPE_CHECKING:
    from shopcrawl.teaching.repair import Proposal


def repair(
    domain: Domain,
    apply: Annotated[bool, typer.Option("--apply", help="Write the proposed rules.")] = False,
    pages: Annotated[int, typer.Option(min=1, max=500, help="How many pages to download and compare.")] = 20,
    as_json: Json = False,
) -> None:
    """After a redesign, find the known values on the new pages and propose rules for them."""
    from shopcrawl.extraction.page import Page
    from shopcrawl.shop.crawling import knowing_products
    from shopcrawl.spiders.fetch import fetch_pages
    from shopcrawl.store import Store
    from shopcrawl.teaching.repair import propose, repairable, sample_urls
    from shopcrawl.teaching.writing import write_rules
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    site = workspace.site(domain)
    with Store(workspace.crawled_database_url) as store:
        known = repairable(site, store.known_values(domain))
    if not known:
        raise InputError(f"{domain} has given no accepted values to go by; teach its rules with 'shopcrawl learn'")
    downloads = fetch_pages(workspace, sample_urls(known, pages))
    fresh = {url: page for url, page in downloads.items() if isinstance(page, Page)}
    if not fresh:
        cause = next(iter(downloads.values()))
        raise InputError(f"no known page could be had; if the shop has moved them, teach the rules again: {cause}")
    proposals = propose(knowing_products(workspace, site), known, fresh)
    if apply:
        write_rules(workspace, site, site.with_rules({each.parameter: each.specs for each in proposals}))
    if as_json:
        show_json([_plain(proposal) for proposal in proposals])
    else:
        _show(proposals, domain, applied=apply)


def reextract(
    domain: Domain,
    jobs: Annotated[int | None, typer.Option(min=1, help="The most cores to use. The default is all.")] = None,
    try_later: Annotated[bool, typer.Option("--try-later", hidden=True, help="Exit 75 if the site is taken.")] = False,
    as_json: Json = False,
) -> None:
    """Run today's rules and catalog over the stored pages, with no download."""
    from shopcrawl.crawl.reextract import reextract_site
    from shopcrawl.crawl.report import print_summary
    from shopcrawl.crawl.workers import calm_collector
    from shopcrawl.monitoring.record import TRY_LATER
    from shopcrawl.store import Store
    from shopcrawl.store.leases import BusyError
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    site = workspace.site(domain)
    calm_collector()
    with Store(workspace.crawled_database_url) as store, stop_request() as stopping:
        try:
            summary = reextract_site(store, site, workspace, stopping, jobs)
        except BusyError:
            if try_later:
                raise typer.Exit(TRY_LATER) from None
            raise
    if as_json:
        show_json(summary.plain())
    else:
        print_summary(summary)
    raise typer.Exit(bool(summary.failure))


def _plain(proposal: "Proposal") -> dict[str, object]:
    return {
        "parameter": proposal.parameter,
        "verdict": proposal.verdict,
        "before": asdict(proposal.before),
        "after": asdict(proposal.after),
        "rules": [spec.to_mapping() for spec in proposal.added],
    }


def _show(proposals: list["Proposal"], domain: str, *, applied: bool) -> None:
    rows = [
        (
            each.parameter,
            each.after.pages,
            each.before.agree,
            each.after.agree,
            each.after.differ,
            each.verdict,
            " + ".join(map(str, each.added)),
        )
        for each in proposals
    ]
    show_table(("parameter", "pages", "agree now", "would agree", "would differ", "verdict", "proposed rule"), rows)
    if not any(each.added for each in proposals):
        say("No rules to propose.")
    elif applied:
        say(f"Written to rules/{domain}.yaml. Next: scrapy crawl {domain}")
    else:
        say(f"Nothing was written. To take these rules: shopcrawl repair {domain} --apply")
