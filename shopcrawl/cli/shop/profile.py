from typing import Annotated

import typer

from shopcrawl.base.terminal import counted, say, show_json, show_table
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened


def profile(domain: Annotated[str, typer.Argument(help="The site.")], as_json: Json = False) -> None:
    """Show what a site's pages have shown of their template, with the evidence."""
    from shopcrawl.shop.profile_report import profile_report

    with opened() as (store, workspace):
        site = workspace.site(domain)
        report = profile_report(store.database, site.domain)
    if as_json:
        show_json(report.plain() | {"in_use": site.file.profile})
        return
    if not site.file.profile:
        say(f"No profile is used, since rules/{domain}.yaml says 'profile: false'.")
        return
    if report.redesign:
        say(f"The layout of {counted(report.redesign.pages, 'page')} changed on {report.redesign.at:%Y-%m-%d}.")
    for number, (products, verdicts) in enumerate(report.layouts, 1):
        say(f"Layout {number}, learned from {counted(products, 'product')}")
        rows = [
            (v.field or "(rows)", note, f"{v.products} of {v.out_of}", v.place if v.field else "")
            for v, note in verdicts
        ]
        show_table(("parameter", "what holds", "products", "place"), rows)
    if not report.layouts:
        say("Nothing is learned yet: a crawl must store a few product pages that are built alike.")
