"""The last step: a delivery for the shop's platform, with its address and its nightly round."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.shop.delivery.plan import change_plan, load_plan
from shopcrawl.shop.formats.exporting import PLATFORM_FORMATS
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.addresses import issue_token
from shopcrawl.store.deliveries.rounds import change_round, load_round
from shopcrawl.store.shop.products import has_products
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.deliveries.dispatch import TheDispatcher
from shopcrawl.studio.deliveries.editing import SUBJECT
from shopcrawl.studio.deliveries.watching import deliveries_shown
from shopcrawl.studio.home.welcome import needs_guide
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.start.steps import TheWay
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

router = APIRouter()
_NIGHTLY = "30 2 * * *"


@router.get("/start/feed")
def show(
    request: Request, user: Manager, way: TheWay, workspace: FreshWorkspace, store: OpenStore, dispatcher: TheDispatcher
) -> Response:
    shown = deliveries_shown(workspace, store.database, dispatcher)
    is_guided = needs_guide(workspace, store.database, user.name)
    return render(request, "start/feed.html", way=way, formats=PLATFORM_FORMATS, guided=is_guided, **shown)


@router.post("/start/feed")
def make(
    request: Request,
    user: Manager,
    workspace: FreshWorkspace,
    store: OpenStore,
    dispatcher: TheDispatcher,
    t: T,
    format: Annotated[str, Form()] = "",
    nightly: Annotated[bool, Form()] = False,
) -> Response:
    """The delivery is named after its format. One that has the name already stays as it is."""
    try:
        if format not in PLATFORM_FORMATS:
            raise RefusalError("products.no_format")
        if not has_products(store.database):
            raise RefusalError("products.needs_own")
        plan = load_plan(workspace)
        if format not in plan.deliveries:
            change_plan(workspace, {"format": format}, format)
            note_edit(store.database, SUBJECT, user.name, "delivery_saved", format)
        elif plan.deliveries[format].format != format:
            raise RefusalError("deliveries.name_taken")
        if nightly and not plan.schedule:
            _begin_tonight(workspace, store.database)
        issue_token(store.database, format)
        note_edit(store.database, SUBJECT, user.name, "address_made", format)
        dispatcher.start()
    except RefusalError as error:
        return redirect(request, "/start/feed", t.explain(error), "warn")
    return redirect(request, "/start/feed")


def _begin_tonight(workspace: Workspace, database: Database) -> None:
    """The first steps count as a round, or the scheduler would at once crawl again what has just been crawled."""
    with database.writing() as connection:
        if load_round(connection).started_at is None:
            change_round(connection, started_at=datetime.now(UTC))
    change_plan(workspace, {"schedule": _NIGHTLY})
