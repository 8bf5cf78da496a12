from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_json, show_table
from shopcrawl.cli.display import converted
from shopcrawl.cli.events import show_events
from shopcrawl.cli.options import Json

if TYPE_CHECKING:
    from shopcrawl.extraction.findings import Finding
    from shopcrawl.extraction.page import Page
    from shopcrawl.extraction.reading import ItemReading, Reading
    from shopcrawl.extraction.sites import Site
    from shopcrawl.workspace import Workspace

Source = Annotated[str, typer.Argument(metavar="URL|FILE")]
_FILE_ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".php", ".txt", ".xml", ".pdf")


def extract(
    source: Source,
    url: Annotated[str | None, typer.Option(help="The address of a saved FILE, which selects its rules.")] = None,
    as_json: Json = False,
) -> None:
    """Show what one page or PDF yields, with the alternatives and its variants or models. Nothing is stored."""
    from shopcrawl.extraction.reports import plain_events, plain_items, plain_values
    from shopcrawl.extraction.sites.steps import read_page
    from shopcrawl.shop.crawling import knowing_products
    from shopcrawl.shop.learning.report import add_learned
    from shopcrawl.workspace import Workspace

    site, page = _open(workspace := Workspace.find(), source, url)
    reading = add_learned(workspace, site, read_page(knowing_products(workspace, site), page))
    if as_json:
        fields = {name: getattr(reading, name) for name in ("url", "domain", "kind", "category")}
        found = {"values": plain_values(reading.values), "events": plain_events(reading.events)}
        show_json(fields | found | {"items": plain_items(reading.items)})
    else:
        _show(reading)


def open_page(workspace: "Workspace | None", source: str) -> "Page":
    """Downloads an address, or reads a file, whose page then has a file: address."""
    from shopcrawl.extraction.page import Page
    from shopcrawl.extraction.page.address import typed_url
    from shopcrawl.extraction.pdf import is_pdf
    from shopcrawl.extraction.sites.local import is_pdf_name, read_file

    path = Path(source)
    if "://" in source or (not path.exists() and starts_with_host(path)):
        from shopcrawl.spiders.fetch import fetch_page

        return fetch_page(workspace, typed_url(source))
    if not path.is_file():
        raise InputError(f"No such file, and no web address: '{source}'")
    head = read_file(path)
    if not (body := head if is_pdf(head) else path.read_bytes()).strip():
        raise InputError(f"{source} is empty")
    if is_pdf_name(path.name) and not is_pdf(body):
        raise InputError(f"{source} is not a PDF")
    if (page := Page(body, path.resolve().as_uri())).problem:
        raise InputError(f"{source} could not be read: {page.problem}")
    return page


def starts_with_host(path: Path) -> bool:
    """An address may be typed without https://, but a mistyped file's name must not be asked of the network."""
    first = Path(path.parts[0] if path.parts else "")
    named = first.suffix.lower() not in ("", *_FILE_ENDINGS) or first.name.partition(":")[0] == "localhost"
    return named and not first.exists()


def _open(workspace: "Workspace", source: str, url: str | None) -> tuple["Site", "Page"]:
    from shopcrawl.extraction.page.address import typed_url

    page = open_page(workspace, source)
    if not page.url.startswith("file:"):
        site = workspace.site_reading(page.url)
        return site, site.page(page.html, page.url) if page.is_pdf else page
    address = typed_url(url) if url else _address(workspace, Path(source).resolve(), page)
    site = workspace.site_reading(address)
    return site, site.page(page.html, address)


def _address(workspace: "Workspace", path: Path, saved: "Page") -> str:
    """Where a saved page comes from: its folder's site, its canonical link, or the only site there is.

    A PDF belongs to a site only by its folder. Any other is read with no site's rules.
    """
    from shopcrawl.extraction.page.address import joined_url
    from shopcrawl.extraction.page.links import canonical
    from shopcrawl.extraction.sites.local import local_name

    if saved.is_pdf and (address := workspace.local_address(path)):
        return address
    domains = workspace.domains()
    for folder in path.parents:
        if folder.name in domains:
            start = workspace.site(folder.name).file.start_urls[0]
            return joined_url(start, f"/{path.relative_to(folder).as_posix()}") or start
    if saved.is_pdf:
        return joined_url(f"https://{local_name(path)}/", quote(path.name, errors="replace")) or ""
    if address := canonical(saved):
        return address
    if len(domains) > 1:
        raise InputError(f"{path.name} does not say which site it is from; give its address with --url")
    return (
        joined_url(workspace.site(domains[0]).file.start_urls[0] if domains else "http://localhost/", path.name) or ""
    )


def _show(reading: "Reading") -> None:
    say(f"{reading.url}\nsite {reading.domain}, kind {reading.kind}, category {reading.category or 'none'}")
    rows = [
        (
            f"  alternative {number}" if number else key,
            finding.text,
            converted(finding.numbers, finding.unit, finding.value),
            f"{finding.relevance:.2f}",
            "" if number else finding.status,
            f"{finding.method}, page {finding.pdf_page}" if finding.pdf_page else finding.method,
            finding.note,
        )
        for key, findings in reading.values.items()
        for number, finding in enumerate(findings)
    ]
    if rows:
        show_table(("parameter", "printed", "converted", "relevance", "status", "found by", "note"), rows)
    if reading.items:
        _show_items(reading.items)
    if reading.events:
        show_events(reading.events)
    elif not (rows or reading.items):
        say('No values. Teach one with: shopcrawl learn URL parameter="value as printed"')


def _show_items(items: list["ItemReading"]) -> None:
    """A row for each, with a column for each parameter in which they differ."""
    cells = [{key: _cell(found[0]) for key, found in item.values.items()} for item in items]
    keys = dict.fromkeys(key for each in cells for key in each)
    differing = [key for key in keys if len({each.get(key) for each in cells}) > 1]
    rows = [
        (
            ", ".join(f"{name}: {value}" for name, value in item.options) or item.key,
            "yes" * item.shown,
            *map(own.get, differing),
        )
        for item, own in zip(items, cells, strict=True)
    ]
    say(f"\n{counted(len(items), 'item')}, with the values in which they differ:")
    show_table(("item", "shown", *differing), rows)


def _cell(finding: "Finding") -> str:
    return finding.text if finding.status == "accepted" else f"{finding.text} ({finding.status})"
