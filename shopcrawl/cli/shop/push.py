import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import reason_of
from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import opened, show_some, some_of, warn

if TYPE_CHECKING:
    from shopcrawl.shop.pushing import Pushed


def push(
    url: Annotated[str | None, typer.Argument(help="The shop's database; by default $SHOPCRAWL_PUSH_URL.")] = None,
    mapping: Annotated[Path | None, typer.Option(help="The table and its columns; by default data/push.yaml.")] = None,
    add: Annotated[bool, typer.Option("--add", help="Add a row for each product that has none.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the changes, and make none.")] = False,
    as_json: Json = False,
) -> None:
    """Write the settled values into a table of the shop's own database."""
    from shopcrawl.shop.formats.table import MAPPING_FILE, URL_VARIABLE, load_mapping
    from shopcrawl.shop.pushing import push_values

    if not (url := url or os.environ.get(URL_VARIABLE)):
        raise InputError(f"set {URL_VARIABLE} to the shop's database, such as mariadb://USER:PASSWORD@HOST/NAME")
    with opened() as (store, workspace):
        if not (path := mapping or workspace.root / MAPPING_FILE).exists():
            example = "table: products\nkey: code\ncolumns:\n  weight: {column: weight_kg, unit: kg}"
            raise InputError(
                f"write {mapping or MAPPING_FILE}, which names the shop's table and its columns:\n{example}"
            )
        pushed = push_values(store, workspace, url, load_mapping(path, workspace.catalog), add=add, dry_run=dry_run)
    if as_json:
        show_json(_as_json(pushed) | {"dry_run": dry_run})
    else:
        show_push(pushed, dry_run=dry_run)


def _as_json(pushed: "Pushed") -> dict[str, Any]:
    result = pushed.result
    return {
        "changes": list(map(asdict, result.changes)),
        "conflicts": list(map(asdict, result.conflicts)),
        "misfits": [asdict(each) | {"reason": reason_of(each.cause)} for each in result.misfits],
        "added": result.added,
        "missing": result.missing,
        "unchanged": result.unchanged,
        "kept": pushed.kept,
        "withdrawn": [dict(zip(("code", "parameter", "pushed"), each, strict=True)) for each in pushed.withdrawn],
        "warnings": pushed.warnings,
    }


def show_push(pushed: "Pushed", *, dry_run: bool = False) -> None:
    result = pushed.result
    show_some(
        ("code", "column", "old", "new"), ((each.code, each.column, each.old, each.new) for each in result.changes)
    )
    cells, rows = counted(len(result.changes), "cell"), counted(len(result.added), "row")
    done = f"Would change {cells} and add {rows}" if dry_run else f"Changed {cells} and added {rows}"
    say(f"{done}; {result.unchanged} already right.")
    if result.conflicts:
        say(f"\nLeft alone, since someone else has changed them{'' if dry_run else '; see shopcrawl review'}:")
        show_some(
            ("code", "column", "holds", "settled"),
            ((each.code, each.column, each.holds, each.wanted) for each in result.conflicts),
        )
    if result.misfits:
        say("\nNot written, since they do not fit:")
        show_some(
            ("code", "column", "settled", "cause"),
            ((each.code, each.column, each.wanted, each.cause) for each in result.misfits),
        )
    for each in pushed.warnings:
        warn(each)
    if result.missing:
        warn(f"the table has no row for {some_of(result.missing)}; --add adds them")
    if pushed.withdrawn:
        names = [f"{key} of {code} ({text})" for code, key, text in pushed.withdrawn]
        warn(f"pushed earlier and no longer settled, but a push never deletes: {some_of(names)}")
