from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.display import converted
from shopcrawl.cli.events import show_events
from shopcrawl.cli.options import Json

if TYPE_CHECKING:
    from shopcrawl.extraction.page import Page
    from shopcrawl.extraction.reading import Reading
    from shopcrawl.extraction.sites import Site
    from shopcrawl.workspace import Workspace

Source = Annotated[str, typer.Argument(metavar="URL|FILE")]
_FILE_ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".php", ".txt", ".xml", ".pdf")


def extract(
    source: Source,
    url: Annotated[str | None, typer.Option(help="The address of a saved FILE, which selects its rules.")] = None,
    as_json: Json = False,
) -> None:
    """Show what one page yields, with the alternatives. Nothing is stored."""
    from shopcrawl.extraction.reports import plain_events, plain_values
    from shopcrawl.extraction.sites.steps import read_page
    from shopcrawl.shop.crawling import knowing_products
    from shopcrawl.workspace import Workspace

    site, page = _open(workspace := Workspace.find(), source, url)
    reading = read_page(knowing_products(workspace, site), page)
    if as_json:
        fields = {name: getattr(reading, name) for name in ("url", "domain", "kind", "category")}
        show_json(fields | {"values": plain_values(reading.values), "events": plain_events(reading.events)})
    else:
        _show(reading)


def open_page(workspace: "Workspace | None", source: str) -> "Page":
    """Downloads an address, or reads a file, whose page then has a file: address."""
    from shopcrawl.extraction.page import Page
    from shopcrawl.extraction.page.address import typed_url

    path = Path(source)
    if "://" in source or (not path.exists() and _starts_with_host(path)):
        from shopcrawl.spiders.fetch import fetch_page

        return fetch_page(workspace, typed_url(source))
    if not path.is_file():
        raise InputError(f"No such file, and no web address: '{source}'")
    if not (body := path.read_bytes()).strip():
        raise InputError(f"{source} is empty")
    return Page(body, path.resolve().as_uri())


def _starts_with_host(path: Path) -> bool:
    """An address may be typed without https://, but a mistyped file's name must not be asked of the network."""
    first = Path(path.parts[0] if path.parts else "")
    named = first.suffix.lower() not in ("", *_FILE_ENDINGS) or first.name.partition(":")[0] == "localhost"
    return named and not first.exists()


def _open(workspace: "Workspace", source: str, url: str | None) -> tuple["Site", "Page"]:
    from shopcrawl.extraction.page.address import typed_url

    page = open_page(workspace, source)
    if not page.url.startswith("file:"):
        return workspace.site_of(page.url), page
    address = typed_url(url) if url else _address(workspace, Path(source).resolve(), page)
    site = workspace.site_of(address)
    return site, site.page(page.html, address)


def _address(workspace: "Workspace", path: Path, saved: "Page") -> str:
    """Where a saved page comes from: its folder's site, its canonical link, or the only site there is."""
    from shopcrawl.extraction.page.address import joined_url
    from shopcrawl.extraction.page.links import canonical

    domains = workspace.domains()
    for folder in path.parents:
        if folder.name in domains:
            start = workspace.site(folder.name).file.start_urls[0]
            return joined_url(start, f"/{path.relative_to(folder).as_posix()}") or start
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
            finding.method,
            finding.note,
        )
        for key, findings in reading.values.items()
        for number, finding in enumerate(findings)
    ]
    if rows:
        show_table(("parameter", "printed", "converted", "relevance", "status", "found by", "note"), rows)
    if reading.events:
        show_events(reading.events)
    elif not rows:
        say('No values. Teach one with: shopcrawl learn URL parameter="value as printed"')
