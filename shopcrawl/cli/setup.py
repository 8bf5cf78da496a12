"""Commands that make and check a workspace."""

from pathlib import Path
from typing import Annotated

import typer

from shopcrawl.base.errors import FileError
from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Json


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path(), as_json: Json = False) -> None:
    """Make a workspace with a starter catalog. Files that are there stay as they are."""
    from shopcrawl.workspace import Workspace

    workspace = Workspace(folder)
    workspace.create()
    if as_json:
        show_json({"workspace": workspace.root})
    else:
        say(f"The workspace is in {workspace.root}. There, run: shopcrawl add-site URL")


def add_site(
    url: Annotated[str, typer.Argument(help="Where crawls start.")],
    domain: Annotated[str | None, typer.Option(help="A subdomain, for a shop on a shared platform.")] = None,
    as_json: Json = False,
) -> None:
    """Write rules/<domain>.yaml, or add a start URL to it."""
    from shopcrawl.extraction.page.address import typed_url
    from shopcrawl.workspace import Workspace

    domain = Workspace.find().add_site(typed_url(url), domain)
    if as_json:
        show_json({"domain": domain, "file": f"rules/{domain}.yaml"})
    else:
        say(f"The site is in rules/{domain}.yaml. Crawl it with: scrapy crawl {domain}")


def check(as_json: Json = False) -> None:
    """Validate the catalog and every site file."""
    from shopcrawl.extraction.catalog.names import same_names
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    faults = workspace.faults()
    for shared in () if faults else same_names(workspace.catalog):
        say(f"warning: data/catalog.yaml: rename '{shared.key}': {shared.cause}", err=True)
    if as_json:
        show_json([_plain(fault, workspace.root) for fault in faults])
    elif not faults:
        say(f"The catalog and {counted(len(workspace.domains()), 'site file')} are valid.")
    for fault in () if as_json else faults:
        say(f"error: {fault}", err=True)
    raise typer.Exit(bool(faults))


def _plain(fault: FileError, root: Path) -> dict[str, object]:
    return {"file": fault.path.relative_to(root), "line": fault.line, "cause": fault.cause}
