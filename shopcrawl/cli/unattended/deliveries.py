from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import say, show_json, show_table
from shopcrawl.cli.options import Category, CsvEncoding, Json, Where, Words
from shopcrawl.cli.unattended.delivering import counts_of, show_outcomes, summary
from shopcrawl.cli.unattended.times import iso, local

if TYPE_CHECKING:
    from shopcrawl.monitoring.delivery.overview import Overview
    from shopcrawl.store.database import Database


def deliveries(
    name: Annotated[str | None, typer.Argument(help="A delivery's name, such as heureka.")] = None,
    feed: Annotated[str | None, typer.Option(metavar="URL|FILE", help="Where your own products' feed is.")] = None,
    encoding: CsvEncoding = None,
    schedule: Annotated[str | None, typer.Option(help='When to import, crawl and deliver: "30 2 * * *".')] = None,
    hold_above: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="The share of dropped or changed values that is unusual.")
    ] = None,
    format: Annotated[str | None, typer.Option(help="A format of 'shopcrawl export', or 'into' or 'push'.")] = None,
    output: Annotated[str | None, typer.Option("--output", "-o", help="A file to keep a copy in.")] = None,
    category: Category = None,
    where: Where = None,
    words: Words = None,
    mapping: Annotated[str | None, typer.Option(help="A push's mapping; by default data/push.yaml.")] = None,
    add: Annotated[bool | None, typer.Option("--add/--no-add", help="Whether a push adds missing rows.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the delivery, with its address.")] = False,
    address: Annotated[bool, typer.Option("--address", help="Print its secret address in the studio.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="End that address.")] = False,
    changes: Annotated[bool, typer.Option("--changes", help="List its held back or last changes.")] = False,
    as_json: Json = False,
) -> None:
    """Show or change what is delivered unattended, in data/delivery.yaml. An empty value removes a setting."""
    from shopcrawl.monitoring.delivery.alerts import close_unnamed
    from shopcrawl.monitoring.delivery.overview import address_of, end_delivery, overview_of
    from shopcrawl.shop.delivery.plan import change_plan, load_plan
    from shopcrawl.store import Store
    from shopcrawl.store.deliveries.addresses import revoke_token
    from shopcrawl.workspace import Workspace

    workspace = Workspace.find()
    root = workspace.root
    general = _given(feed=_from(root, feed), encoding=encoding, schedule=schedule, hold_above=hold_above)
    own = _given(format=format, output=_from(root, output), mapping=_from(root, mapping), add=add)
    own |= _given(category=category, where=where and list(filter(None, where)), text=words)
    if not name and (own or remove or address or revoke or changes):
        raise InputError("name the delivery, as in: shopcrawl deliveries heureka --format heureka")
    with Store(workspace.database_url) as store:
        database = store.database
        if name and revoke:
            # First, so that a fault in the file cannot keep an address open.
            revoke_token(database, name)
        plan = change_plan(workspace, general) if general else load_plan(workspace)
        if name and own:
            plan = change_plan(workspace, own, name)
        if name and remove:
            plan, name = end_delivery(workspace, database, name), None
        if general:
            close_unnamed(database, plan)
        found = [overview_of(database, plan, each) for each in ([name] if name else plan.names)]
        if name and address:
            _show_address(name, address_of(database, plan, name), as_json)
        elif name and changes:
            _show_changes(database, found[0], as_json)
        elif as_json:
            show_json(list(map(_plain, found)))
        else:
            _show(found)


def _given(**options: object) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}


def _from(root: Path, typed: str | None) -> str | None:
    """A typed path as the file keeps it: from the workspace's root, if it lies there."""
    if not typed or "://" in typed:
        return typed
    path = Path(typed).parent.resolve() / Path(typed).name
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _show_address(name: str, path: str, as_json: bool) -> None:
    if as_json:
        show_json({"name": name, "path": path})
    else:
        say("Put the studio's address before this, and give it only to the platform:", err=True)
        say(path)


def _show_changes(database: "Database", overview: "Overview", as_json: bool) -> None:
    from shopcrawl.monitoring.delivery.courier import Outcome
    from shopcrawl.monitoring.delivery.overview import last_changes

    edition, changes = last_changes(database, overview.name)
    if edition is None:
        raise InputError(f"'{overview.name}' has not been made yet; run 'shopcrawl deliver'")
    state = "held" if edition.is_held else "delivered" if overview.format else "imported"
    outcome = Outcome(overview.name, state, overview.alert.message if overview.alert else None, edition.facts, changes)
    show_outcomes([outcome], as_json=as_json, with_changes=True)


def _plain(each: "Overview") -> dict[str, Any]:
    return {
        "name": each.name,
        "format": each.format,
        "state": each.state,
        "delivered_at": iso(each.good.made_at if each.good else None),
        **counts_of(each.good.facts if each.good else {}),
        "has_address": bool(each.address),
        "alert": each.alert and each.alert.plain(),
    }


def _show(found: list["Overview"]) -> None:
    if not found:
        say("No deliveries. Add one with: shopcrawl deliveries NAME --format FORMAT")
        return
    rows = []
    for each in found:
        last = (local(each.good.made_at), summary(each.good.facts)) if each.good else ("never", "")
        rows.append((each.name, each.format, each.state, *last, "yes" * bool(each.address)))
    show_table(("name", "format", "state", "last good", "what it brought", "address"), rows)
    for each in found:
        if each.alert:
            say(str(each.alert))
