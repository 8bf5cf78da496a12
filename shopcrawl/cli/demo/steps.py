"""What both halves of the demo do."""

import os
import subprocess
import sys
from pathlib import Path

import typer

from shopcrawl.base.terminal import say
from shopcrawl.cli.shop.common import warn
from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.importing import import_products
from shopcrawl.store import Store
from shopcrawl.workspace import DATABASE_SETTING, Workspace


def step(text: str, *commands: str) -> None:
    say("\n".join(["", text, *(f"$ {command}" for command in commands)]))


def crawl(workspace: Workspace, domain: str) -> None:
    """Prints only the line with the crawl's counts, unless it fails."""
    command = [sys.executable, "-m", "scrapy", "crawl", domain]
    environment = os.environ | {DATABASE_SETTING: workspace.database_url, "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=workspace.root, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        say(done.stderr, err=True)
        raise typer.Exit(done.returncode)
    say([line for line in done.stderr.splitlines() if line.startswith(f"{domain}: ")][-1])


def load(store: Store, workspace: Workspace, file: Path) -> None:
    products = list(read_products(file, warn))
    import_products(store, workspace, products, warn)
    say(f"Imported {len(products)} products from {file.name}")
