"""Commands that make and check a workspace."""

from pathlib import Path
from typing import Annotated

import typer

from shopcrawl.base.errors import FileError
from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.extract import starts_with_host
from shopcrawl.cli.options import Json


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path(), as_json: Json = False) -> None:
    """Make a workspace with a starter catalog. Files that are there stay as they are."""
    from shopcrawl.workspace import Workspace

    workspace = Workspace(folder)
    workspace.create()
    if as_json:
        show_json({"workspace": workspace.root})
    else:
        say(f"The workspace is in {workspace.root}. There, run: shopcrawl import FILE, and shopcrawl add-site URL")


def add_site(
    url: Annotated[str, typer.Argument(metavar="URL|PATH", help="Where crawls start, or a PDF or a folder of them.")],
    domain: Annotated[
        str | None, typer.Option(help="A subdomain, for a shop on a shared platform; a name for a PATH.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write rules/<domain>.yaml, or add a start URL to it."""
    from shopcrawl.extraction.page.address import typed_url
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    if _names_files(url):
        domain = workspace.add_files(Path(url).expanduser(), domain)
    else:
        domain = workspace.add_site(typed_url(url), domain)
    if as_json:
        show_json({"domain": domain, "file": f"rules/{domain}.yaml"})
    else:
        say(f"The site is in rules/{domain}.yaml. Crawl it with: scrapy crawl {domain}")


def check(as_json: Json = False) -> None:
    """Validate the catalog, every site file, data/delivery.yaml and data/prices.yaml."""
    from shopcrawl.extraction.catalog.names import same_names
    from shopcrawl.shop.delivery.plan import plan_faults
    from shopcrawl.shop.prices.settings import price_faults
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    faults = workspace.faults() or [*plan_faults(workspace), *price_faults(workspace)]
    for shared in () if faults else same_names(workspace.catalog):
        say(f"warning: data/catalog.yaml: rename '{shared.key}': {shared.cause}", err=True)
    if as_json:
        show_json([_plain(fault, workspace.root) for fault in faults])
    elif not faults:
        say(f"The catalog and {counted(len(workspace.domains()), 'site file')} are valid.")
    for fault in () if as_json else faults:
        say(f"error: {fault}", err=True)
    raise typer.Exit(bool(faults))


def _names_files(text: str) -> bool:
    """A mistyped path must not pass for an address, nor shop.cz for the folder that holds a copy of that site."""
    if "://" in text:
        return False
    path = Path(text)
    if path.exists():
        return path.is_file() or not path.suffix or any(path.rglob("*.[pP][dD][fF]"))
    return not starts_with_host(path) and (len(path.parts) > 1 or path.suffix.lower() == ".pdf") and ":" not in text[2:]


def _plain(fault: FileError, root: Path) -> dict[str, object]:
    return {"file": fault.path.relative_to(root), "line": fault.line, "cause": fault.cause}
