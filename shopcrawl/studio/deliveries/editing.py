"""The forms over data/delivery.yaml. Only the fields that a person has changed are written."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.merging import Fields
from shopcrawl.monitoring.delivery.alerts import close_unnamed
from shopcrawl.monitoring.delivery.overview import end_delivery
from shopcrawl.shop.delivery.plan import KINDS, Plan, change_plan, load_plan
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.forms import Draft, SentDraft, explain
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

router = APIRouter()
SUBJECT = "delivery"
"""Of the edits."""


@router.get("/deliveries/settings")
def settings(request: Request, user: Manager, workspace: FreshWorkspace) -> Response:
    fields = _settings(load_plan(workspace))
    return render(request, "deliveries/settings.html", draft=Draft(fields, fields))


@router.post("/deliveries/settings")
def save_settings(
    request: Request, user: Manager, workspace: FreshWorkspace, store: OpenStore, t: T, draft: SentDraft
) -> Response:
    try:
        changes = _changed(draft, _settings(load_plan(workspace)))
        if (feed := changes.get("feed")) and "://" not in feed and not _is_within(workspace, feed):
            raise RefusalError("deliveries.outside")
        close_unnamed(store.database, change_plan(workspace, changes))
    except InputError as error:
        status, text = explain(t, error, "deliveries.fields")
        return render(request, "deliveries/settings.html", status, draft=draft, error=text)
    note_edit(store.database, SUBJECT, user.name, "delivery_saved")
    return redirect(request, "/deliveries", t("deliveries.saved"))


@router.get("/deliveries/edit")
def edit(request: Request, user: Manager, workspace: FreshWorkspace, name: str = "", format: str = "") -> Response:
    """`format` is chosen beforehand for a new one."""
    fields = _delivery(load_plan(workspace), name)
    own = {"name": name, "is_new": ""} if name else {"name": "", "is_new": "yes", "format": format}
    return _edit_page(request, workspace, Draft(fields | own, fields))


@router.post("/deliveries/edit")
def save(
    request: Request, user: Manager, workspace: FreshWorkspace, store: OpenStore, t: T, draft: SentDraft
) -> Response:
    name = draft["name"].strip()
    try:
        plan = load_plan(workspace)
        if draft["is_new"] and name in plan.deliveries:
            raise RefusalError("deliveries.name_taken")
        change_plan(workspace, _changed(draft, _delivery(plan, "" if draft["is_new"] else name)), name)
    except InputError as error:
        status, text = explain(t, error, "deliveries.fields")
        return _edit_page(request, workspace, draft, status, text)
    note_edit(store.database, SUBJECT, user.name, "delivery_saved", name)
    return redirect(request, "/deliveries", t("deliveries.saved"))


@router.post("/deliveries/remove")
def remove(
    request: Request, user: Manager, workspace: FreshWorkspace, store: OpenStore, t: T, name: Annotated[str, Form()]
) -> Response:
    end_delivery(workspace, store.database, name)
    note_edit(store.database, SUBJECT, user.name, "delivery_removed", name)
    return redirect(request, "/deliveries", t("deliveries.removed"))


def _edit_page(
    request: Request, workspace: Workspace, draft: Draft, status: int = 200, error: str | None = None
) -> Response:
    categories = {each.key: each.name for each in workspace.catalog.categories.values() if each.key}
    return render(request, "deliveries/edit.html", status, draft=draft, kinds=KINDS, categories=categories, error=error)


def _settings(plan: Plan) -> Fields:
    schedule = f"{plan.schedule.cron} {plan.schedule.timezone}" if plan.schedule else ""
    return {"feed": plan.feed or "", "schedule": schedule, "hold_above": f"{plan.hold_above:g}"}


def _delivery(plan: Plan, name: str) -> Fields:
    """Blank for no name."""
    if not name:
        return dict.fromkeys(("format", "category", "where", "text", "add"), "")
    own = plan.delivery(name)
    chosen = {"category": own.category or "", "where": "\n".join(own.where), "text": own.text}
    return {"format": own.format, **chosen, "add": "yes" * own.add}


def _changed(draft: Draft, current: Fields) -> dict[str, Any]:
    """As the file takes them."""
    changed = {key: text for key, text in draft.merge(current).items() if text != current[key]}
    return {
        key: text.splitlines() if key == "where" else bool(text) if key == "add" else text
        for key, text in changed.items()
    }


def _is_within(workspace: Workspace, path: str) -> bool:
    """A studio's user may have no right to the server's other files."""
    return "\0" not in path and (workspace.root / path).resolve().is_relative_to(workspace.root)
