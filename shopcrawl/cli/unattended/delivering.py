import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import reason_of
from shopcrawl.base.terminal import counted, say, show_json
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import show_some, warn
from shopcrawl.cli.unattended.scheduling import PRELOAD, Jobs

if TYPE_CHECKING:
    from shopcrawl.monitoring.delivery.courier import Courier, Outcome

_COUNTS = ("added", "changed", "dropped")


def deliver(
    names: Annotated[list[str] | None, typer.Argument(help="Only these deliveries.")] = None,
    no_crawl: Annotated[bool, typer.Option("--no-crawl", help="Import and deliver, without crawling.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="List what would change, and change nothing.")] = False,
    release: Annotated[bool, typer.Option("--release", help="Let through what was held back, as it was.")] = False,
    jobs: Jobs = None,
    step: Annotated[int | None, typer.Option(hidden=True)] = None,
    as_json: Json = False,
) -> None:
    """Import your own feed, crawl, settle and deliver, as data/delivery.yaml says.

    Exits with status 1 if anything is held back or fails.
    """
    from shopcrawl.monitoring.delivery.courier import Courier
    from shopcrawl.monitoring.delivery.steps import deliver_now
    from shopcrawl.monitoring.schedule.crawls import Crawls, usual_jobs
    from shopcrawl.spiders.feed_download import feed_content
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

    if release and (preview or len(names or ()) != 1):
        raise InputError("--release takes one name, and no --preview: shopcrawl deliver NAME --release")
    workspace = Workspace.find()
    with Store(workspace.database_url) as store, Courier(store, workspace, feed_content) as courier:
        if step is not None:
            raise typer.Exit(_take_step(courier, step))
        if not (courier.plan.deliveries if preview else courier.plan.names):
            raise InputError("there is nothing to deliver; run: shopcrawl deliveries NAME --format FORMAT")
        if preview:
            outcomes = list(map(courier.preview, names or courier.plan.deliveries))
        elif release and names:
            with courier.turn():
                outcomes = courier.release(names[0])
        else:
            with redirect_stdout(sys.stderr):  # The crawls' log.
                crawls = None if no_crawl else Crawls(workspace.root, store.database, PRELOAD)
                outcomes = deliver_now(courier, names or (), crawls, jobs or usual_jobs())
    show_outcomes(outcomes, as_json=as_json, with_changes=preview)
    raise typer.Exit(not all(each.is_well for each in outcomes))


def _take_step(courier: "Courier", number: int) -> int:
    """For the scheduler and the workers; returns the exit status."""
    from shopcrawl.monitoring.delivery.steps import take_step
    from shopcrawl.monitoring.record import TRY_LATER
    from shopcrawl.monitoring.schedule.crawls import UNWELL
    from shopcrawl.store.leases import BusyError

    try:
        outcomes = take_step(courier, number)
    except BusyError:
        return TRY_LATER
    show_outcomes(outcomes)
    return 0 if all(each.is_well for each in outcomes) else UNWELL


def show_outcomes(outcomes: list["Outcome"], *, as_json: bool = False, with_changes: bool = False) -> None:
    from shopcrawl.shop.delivery.changes import changes_in
    from shopcrawl.shop.delivery.draft import warnings_of

    if as_json:
        show_json([_plain(each, with_changes) for each in outcomes])
        return
    concerned: dict[str, list[str]] = {}
    for each in outcomes:
        for text in warnings_of(each.facts):
            concerned.setdefault(text, []).append(each.name)
    for warning, names in concerned.items():
        warn(f"{', '.join(names)}: {warning}")
    for each in outcomes:
        if with_changes:
            show_some(("code", "column", "old", "new"), changes_in(each.changes))
        say(f"{each.name}: {each.state}{f'; {summary(each.facts)}' if each.facts else ''}")
        if each.note:
            say(f"  {'It would be held back: ' * (each.state == 'previewed')}{each.note}")
        if each.state == "held":
            say(f"  To see the changes: shopcrawl deliveries {each.name} --changes")
            say(f"  If they are right: shopcrawl deliver {each.name} --release")


def summary(facts: dict[str, Any]) -> str:
    products = f"{counted(facts['products'], 'product')}; " if "products" in facts else ""
    return f"{products}values: {', '.join(f'{facts[key]} {key}' for key in _COUNTS)}"


def counts_of(facts: dict[str, Any]) -> dict[str, int | None]:
    return {key: facts.get(key) for key in ("products", *_COUNTS)}


def _plain(outcome: "Outcome", with_changes: bool) -> dict[str, Any]:
    from shopcrawl.shop.delivery.changes import changes_in
    from shopcrawl.shop.delivery.draft import warnings_of

    warnings = warnings_of(outcome.facts)
    return {
        "name": outcome.name,
        "state": outcome.state,
        "note": outcome.note,
        "reason": reason_of(outcome.note),
        **counts_of(outcome.facts),
        "warnings": warnings,
        "reasons": list(map(reason_of, warnings)),
        **({"changes": [each._asdict() for each in changes_in(outcome.changes)]} if with_changes else {}),
    }
