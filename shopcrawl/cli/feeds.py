"""The command that makes a supplier's feed a source."""

import csv
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import CsvEncoding, Json

if TYPE_CHECKING:
    from shopcrawl.extraction.sites.feed import Feed
    from shopcrawl.shop.formats.suppliers import Proposal


def add_feed(
    source: Annotated[str, typer.Argument(help="The feed's address, or its file.")],
    name: Annotated[str | None, typer.Option(help="By default, its domain or the file's name.")] = None,
    brand: Annotated[str | None, typer.Option(help="Of the entries that name none.")] = None,
    columns: Annotated[str | None, typer.Option(help="For a table with no header: code,name,gtin,skip,price")] = None,
    first_row: Annotated[int | None, typer.Option(min=1, help="Where its products start.")] = None,
    confirm: Annotated[bool, typer.Option("--confirm", help="Accept the proposed columns.")] = False,
    encoding: CsvEncoding = None,
    as_json: Json = False,
) -> None:
    """Make a supplier's feed or price list a source of parameters. Its entries never become the shop's products."""
    from shopcrawl.crawl.feeds.adding import examined, name_for, save_feed, saved_feed
    from shopcrawl.extraction.sites.feed import Feed
    from shopcrawl.spiders.feed_download import feed_content
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    titles = columns and [title.strip() for title in next(csv.reader([columns], skipinitialspace=True))]
    options = {"brand": brand, "columns": titles, "first_row": first_row, "encoding": encoding}
    given = Feed.model_validate(_place(source, workspace.root) | options)
    domain = name_for(workspace, given, name)
    with feed_content(workspace.root, given) as content:
        feed, proposal = examined(given, saved_feed(workspace, domain), content)
    feed = feed.model_copy(update={"confirmed": feed.confirmed or confirm})
    save_feed(workspace, domain, feed)
    if as_json:
        mapping = feed.model_dump(include={"columns", "first_row", "brand", "confirmed"})
        show_json({"domain": domain, "file": f"rules/{domain}.yaml"} | mapping)
    else:
        _show(domain, feed, proposal)


def _place(source: str, root: Path) -> dict[str, Any]:
    from shopcrawl.extraction.sites.feed import checked_url

    if "://" in source:
        return {"url": checked_url(source)}
    if not (path := Path(source).resolve()).is_file():
        raise InputError(f"there is no file {source}; an address starts with https://")
    return {"path": (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()}


def _show(domain: str, feed: "Feed", proposal: "Proposal | None") -> None:
    if feed.columns:
        samples = dict(enumerate(proposal.samples if proposal else ()))
        rows = [(at + 1, title, " | ".join(samples.get(at, ()))) for at, title in enumerate(feed.columns)]
        show_table(("column", "read as", "such as"), rows)
        say(f"Products start in row {feed.first_row}." + (f" Their brand is {feed.brand}." if feed.brand else ""))
    if feed.confirmed:
        say(f"The feed is in rules/{domain}.yaml. Read it with: scrapy crawl {domain}")
    else:
        say(f"The table has no header, so this is a guess. It is in rules/{domain}.yaml, and is not used yet.")
        say("If it is right, run this command again with --confirm. If not, give --columns, or edit the file.")
