from typing import Annotated

import typer

from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Json


def compact(
    apply: Annotated[bool, typer.Option("--apply", help="Delete the pages, and shrink the database.")] = False,
    as_json: Json = False,
) -> None:
    """Say how much room the stored pages take that are no longer needed.

    With --apply, delete them and give the space back. Values, their history and decisions stay.
    """
    from shopcrawl.store import Store, compacting
    from shopcrawl.workspace import Workspace

    with Store(Workspace.find().crawled_database_url) as store:
        usage = compacting.compact(store.database) if apply else compacting.page_usage(store.database)
    surplus = f"{counted(usage.surplus_pages, 'page')} ({usage.surplus_bytes / 1e6:,.1f} MB)"
    of_all = f"of {usage.pages} stored ({usage.bytes / 1e6:,.1f} MB)"
    if as_json:
        show_json(vars(usage) | {"applied": apply})
    elif apply:
        say(f"Deleted {surplus} {of_all}, and gave the free space back to the disk.")
    else:
        say(f"Would delete {surplus} {of_all}. Values, their history and decisions stay.")
        say("Nothing has been changed. To delete them and shrink the database: shopcrawl compact --apply")
