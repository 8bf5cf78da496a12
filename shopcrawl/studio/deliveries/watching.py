"""The list of deliveries, their changes, and what a manager does about them."""

from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response

from shopcrawl.monitoring.delivery.courier import Courier, Outcome
from shopcrawl.monitoring.delivery.overview import address_of, last_changes, overview_of
from shopcrawl.monitoring.delivery.progress import Progress, delivery_status
from shopcrawl.shop.delivery.changes import changes_in
from shopcrawl.shop.delivery.draft import warnings_of
from shopcrawl.shop.delivery.plan import load_plan
from shopcrawl.spiders.feed_download import feed_content
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.addresses import revoke_token
from shopcrawl.store.studio.edits import last_edits, note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.deliveries.dispatch import Dispatcher, TheDispatcher
from shopcrawl.studio.deliveries.editing import SUBJECT
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.words import RefusalError, Words
from shopcrawl.workspace import Workspace

router = APIRouter()
_A_PAGE = 500
Name = Annotated[str, Form()]


@router.get("/deliveries")
def list_deliveries(
    request: Request, store: OpenStore, workspace: FreshWorkspace, dispatcher: TheDispatcher
) -> Response:
    shown = deliveries_shown(workspace, store.database, dispatcher)
    return render(request, "deliveries/list.html", edits=last_edits(store.database, SUBJECT), **shown)


def deliveries_shown(workspace: Workspace, database: Database, dispatcher: Dispatcher) -> dict[str, Any]:
    """What cards.html needs."""
    # First, so that a delivery that ends meanwhile makes the page look again.
    shown = {"is_delivering": dispatcher.is_running, "failure": dispatcher.failure}
    plan, status = Progress.load(workspace, database).plan, delivery_status(workspace, database)
    found = [overview_of(database, plan, name) for name in plan.names]
    warnings = {each.name: warnings_of(each.good.facts) if each.good else [] for each in found}
    return shown | {"plan": plan, "status": status, "found": found, "warnings": warnings}


@router.get("/deliveries/changes")
def show_changes(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    name: str,
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    alert = overview_of(store.database, load_plan(workspace), name).alert
    edition, changes = last_changes(store.database, name)
    if edition is None:
        return redirect(request, "/deliveries")
    state = "held" if edition.is_held else "delivered"
    outcome = Outcome(name, state, alert.message if alert else None, edition.facts, changes)
    return _changes_page(request, outcome, page, edition.id)


@router.post("/deliveries/preview")
def preview(request: Request, store: OpenStore, workspace: FreshWorkspace, name: Name) -> Response:
    with Courier(store, workspace, feed_content) as courier:
        return _changes_page(request, courier.preview(name))


@router.post("/deliveries/run")
def run(request: Request, user: Manager, dispatcher: TheDispatcher, t: T) -> Response:
    try:
        dispatcher.start()
    except RefusalError as error:
        return redirect(request, "/deliveries", t.explain(error), "warn")
    return redirect(request, "/deliveries")


@router.post("/deliveries/release")
def release(
    request: Request, user: Manager, store: OpenStore, workspace: FreshWorkspace, t: T, name: Name, edition: Name
) -> Response:
    with Courier(store, workspace, feed_content) as courier, courier.turn():
        outcomes = courier.release(name, edition)
    note_edit(store.database, SUBJECT, user.name, "delivery_released", name)
    return _back(request, t, outcomes)


@router.post("/deliveries/address")
def open_address(request: Request, user: Manager, store: OpenStore, workspace: FreshWorkspace, name: Name) -> Response:
    address_of(store.database, load_plan(workspace), name)
    note_edit(store.database, SUBJECT, user.name, "address_made", name)
    return redirect(request, "/deliveries")


@router.post("/deliveries/revoke")
def revoke(request: Request, user: Manager, store: OpenStore, workspace: FreshWorkspace, t: T, name: Name) -> Response:
    load_plan(workspace).delivery(name)
    revoke_token(store.database, name)
    note_edit(store.database, SUBJECT, user.name, "address_revoked", name)
    return redirect(request, "/deliveries", t("deliveries.revoked"))


def _back(request: Request, t: Words, outcomes: list[Outcome]) -> Response:
    if all(each.is_well for each in outcomes):
        return redirect(request, "/deliveries", t("deliveries.done"))
    return redirect(request, "/deliveries", t("deliveries.not_done"), "warn")


def _changes_page(request: Request, outcome: Outcome, page: int = 1, edition: str | None = None) -> Response:
    start = (page - 1) * _A_PAGE
    rows = list(islice(changes_in(outcome.changes), start, start + _A_PAGE + 1))
    shown: dict[str, Any] = {"rows": rows[:_A_PAGE], "has_more": len(rows) > _A_PAGE, "page": page, "edition": edition}
    return render(request, "deliveries/changes.html", outcome=outcome, warnings=warnings_of(outcome.facts), **shown)
