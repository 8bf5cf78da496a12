import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from shopcrawl.base.terminal import say
from shopcrawl.cli.events import show_events
from shopcrawl.cli.samples import SAMPLES
from shopcrawl.cli.shop.story import tell_shop_story
from shopcrawl.cli.shop.untaught import tell_untaught_story
from shopcrawl.cli.values import show_values

if TYPE_CHECKING:
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

_MAKER = "varnela.example"


def demo() -> None:
    """Crawl the sample sites and feed, offline, and show what was found. Outside the checkout it works in demo/."""
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    domains = sorted(folder.name for folder in (SAMPLES / "data" / "sites").iterdir())
    found = _workspace(domains)
    # The demo never opens a shop's real database, not even for the names that a catalog remembers.
    workspace = Workspace(found.root, found.default_database_url)
    for domain in domains:
        _crawl(workspace, domain)
    with Store(workspace.default_database_url) as store:
        for domain in domains:
            rows = list(store.values(domain))
            if rows:
                say(f"\nOne product of {domain}:")
                show_values(row for row in rows if row.url == rows[0].url)
            if events := list(store.events(domain)):
                say(f"\nThe events of {domain}:")
                show_events(events)
        _show_documents(store)
        say("\nWhat waits for review:")
        show_values(store.values(status="review"))
    tell_shop_story(workspace)
    tell_untaught_story(_crawl)
    say(f"\nFor all of the sample sites, run 'shopcrawl values' or 'shopcrawl events' in {workspace.root}")


def _crawl(workspace: "Workspace", domain: str) -> None:
    from shopcrawl.workspace import DATABASE_SETTING

    crawl = [sys.executable, "-m", "scrapy", "crawl", domain]
    environment = os.environ | {DATABASE_SETTING: workspace.default_database_url}
    if status := subprocess.run(crawl, cwd=workspace.root, env=environment, check=False).returncode:
        raise typer.Exit(status)
    say("", err=True)


def _show_documents(store: "Store") -> None:
    rows = list(store.values(_MAKER, items=True))
    say(f"\nEach variant has its own codes and price:\n$ shopcrawl values {_MAKER} --items")
    show_values(row for row in rows if row.item and row.parameter in ("gtin", "mpn", "price"))
    say("\nFrom the PDF datasheet that a product's page links to:")
    show_values(row for row in rows if row.pdf_page)


def _workspace(domains: list[str]) -> "Workspace":
    from shopcrawl.workspace import Workspace

    if Path.cwd().resolve().is_relative_to(SAMPLES):
        return Workspace(SAMPLES)
    workspace = Workspace(Path("demo"))
    files = ["data/catalog.yaml", *(f"rules/{domain}.yaml" for domain in domains)]
    for name in (name for name in files if not (workspace.root / name).exists()):
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SAMPLES / name, workspace.root / name)
    shutil.copytree(SAMPLES / "data" / "sites", workspace.root / "data" / "sites", dirs_exist_ok=True)
    workspace.create()
    return workspace
