"""Lists past decisions and undoes them, for `shopcrawl review`."""

from typing import TYPE_CHECKING

from shopcrawl.base.files.recording import made_entries
from shopcrawl.base.terminal import say, show_json_list
from shopcrawl.cli.shop.common import MOST_ROWS, show_some

if TYPE_CHECKING:
    from shopcrawl.shop.undoing.listing import Listed
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace


def show_decisions(
    store: "Store", workspace: "Workspace", code: str | None, parameter: str | None, site: str | None, as_json: bool
) -> None:
    from shopcrawl.shop.undoing.listing import list_decisions
    from shopcrawl.store.ledger.listing import Search
    from shopcrawl.store.shop.products import product_by_code
    from shopcrawl.teaching.answers import parameter_key

    with store.database.reading() as connection:
        product_id = product_by_code(connection, code).id if code else None
        key = parameter_key(parameter, workspace.catalog) if parameter else None
        wanted = Search(product_id=product_id, parameter=key, domain=site).conditions(connection)
        listed = list_decisions(connection, *wanted, most=None if as_json else MOST_ROWS + 1)
    if as_json:
        show_json_list(each.plain() for each in listed)
    elif show_some(("id", "when", "by", "what", "about", "parameter", "value", "undone"), map(_row, listed)):
        say("To undo one: shopcrawl review --undo ID")
    else:
        say("Nothing has been decided.")


def _row(listed: "Listed") -> tuple[object, ...]:
    entry = listed.entry
    about = " ".join(filter(None, (listed.product and listed.product.code, entry.url or entry.domain)))
    about = about or ", ".join(each.path for each in entry.files)
    undone = f"by {entry.undone_by}" if entry.undone_at else listed.obstacle and f"cannot be: {listed.obstacle}"
    what = f"{entry.kind}: {entry.action}".replace("_", " ")
    when = f"{entry.made_at.astimezone():%Y-%m-%d %H:%M}"
    return listed.id, when, entry.made_by, what, about, entry.parameter, entry.text, undone


def undo_decisions(store: "Store", workspace: "Workspace", ids: list[str], by: str, as_json: bool) -> None:
    from shopcrawl.crawl.reextract import reextract_site
    from shopcrawl.shop.undoing.listing import list_decisions
    from shopcrawl.shop.undoing.undo import undo
    from shopcrawl.store.ledger.tables import ledger
    from shopcrawl.workspace import Workspace

    undone = undo(store, workspace, ids, by)
    after = Workspace(workspace.root)
    for domain in undone.to_read:
        say(f"Reading the stored pages of {domain} again.", err=True)
        reextract_site(store, after.site(domain), after)
    for domain in undone.to_crawl:
        say(f"The PDFs have changed. To read them: scrapy crawl {domain}", err=True)
    with store.database.reading() as connection:
        listed = list_decisions(connection, ledger.c.id.in_([each.id for each in undone.entries]))
    if as_json:
        show_json_list(each.plain() for each in listed)
    else:
        say(f"Undid {', '.join(dict.fromkeys(ids))}.")


def made_ids() -> list[str]:
    """Of the decisions that this command has made."""
    return [f"d{each}" for each in made_entries()]
