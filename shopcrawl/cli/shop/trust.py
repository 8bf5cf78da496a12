from typing import Annotated

import typer

from shopcrawl.base.terminal import say, show_json_list
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, show_some


def trust(
    dissent: Annotated[bool, typer.Option("--dissent", help="List the values that were outweighed instead.")] = False,
    as_json: Json = False,
) -> None:
    """Show how often each source is right, and which sources copy one data sheet."""
    from shopcrawl.shop.refresh import refresh
    from shopcrawl.shop.settling.report import outweighed, source_records

    with opened() as (store, workspace):
        refresh(store, workspace)
        records, lost = source_records(store), outweighed(store, workspace.catalog) if dissent else []
    if as_json:
        show_json_list(map(vars, lost if dissent else records))
    elif dissent:
        rows = (
            (each.code, each.parameter, each.value, "\n".join(each.urls), f"{each.probability:.0%}") for each in lost
        )
        if not show_some(("code", "parameter", "outweighed", "pages", "the winner's chance"), rows):
            say("No value has been outweighed.")
    else:
        lines = (
            (each.domain, each.parameter or "(all)", each.checked, f"{each.accuracy:.0%}", ", ".join(each.copies))
            for each in records
        )
        if not show_some(("source", "parameter", "compared", "right", "same data sheets as"), lines):
            say("No source has a record yet: too few values have a second source to compare with.")
