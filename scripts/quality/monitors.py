"""Makes a shop of the corpus of monitors: its catalog, its products, and its sources as folders of pages."""

import csv
import json
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path

from scripts.training.corpus import Case
from shopcrawl.workspace import Workspace

PRODUCTS = "products.csv"
_PAGE = """<!doctype html><html lang="de"><meta charset="utf-8"><title>{title}</title>
<main><h1>{title}</h1><p class="price">{price} €</p><button>In den Warenkorb</button>
<h2>Technische Daten</h2><table>{rows}</table></main></html>"""


def write_shop(root: Path, parameters: Case, monitors: Sequence[Case]) -> dict[str, str]:
    """Gives each page's address with the id of its monitor. No address or page tells that id."""
    workspace = Workspace(root)
    workspace.create()
    # JSON is YAML too.
    workspace.catalog_path.write_text(json.dumps({"parameters": parameters}, ensure_ascii=False), "utf-8")
    _write_products(root / PRODUCTS, parameters, [each for each in monitors if each["sold"]])
    sources, owners = defaultdict(list), {}
    for monitor in monitors:
        for page in monitor["pages"]:
            sources[f"shop{page['shop']}.example"].append((monitor["id"], page))
    for domain, pages in sources.items():
        (folder := root / domain).mkdir()
        links = ""
        for number, (owner, page) in enumerate(pages):
            (folder / f"p{number}.html").write_text(_html(page), "utf-8")
            owners[f"https://{domain}/p{number}.html"] = owner
            links += f'<li><a href="p{number}.html">{escape(page["title"])}</a>'
        (folder / "index.html").write_text(f'<html lang="de"><meta charset="utf-8"><ul>{links}</ul>', "utf-8")
        site = {"start_urls": [f"https://{domain}/"], "mirror": domain, "pace": {"delay": 0}}
        workspace.site_path(domain).write_text(json.dumps(site), "utf-8")
    return owners


def _write_products(path: Path, parameters: Case, sold: Sequence[Case]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["code", "name", "ean", *(each["name"] for each in parameters.values())])
        for monitor in sold:
            known = monitor["truth"] if monitor["filled"] else {}
            cells = (_cell(known[key][0], each.get("unit")) if key in known else "" for key, each in parameters.items())
            sheet.writerow([monitor["id"], monitor["name"], monitor["ean"], *cells])


def _cell(value: str | list[float], unit: str | None) -> str:
    if isinstance(value, str):
        return value
    return f"{' x '.join(f'{number:g}' for number in value)} {unit or ''}".replace(".", ",").strip()


def _html(page: Case) -> str:
    rows = "".join(f"<tr><th>{escape(label)}</th><td>{escape(value)}</td></tr>" for label, value in page["rows"])
    return _PAGE.format(title=escape(page["title"]), price=f"{page['price']:.2f}".replace(".", ","), rows=rows)
