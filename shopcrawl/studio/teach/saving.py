"""Saving the rules, and watching them reach the stored pages."""

from typing import Any

from fastapi import APIRouter, Request

from shopcrawl.store.crawls.known import count_present
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, SignedIn, T
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.rereading import rereader_of
from shopcrawl.studio.teach.draft import Draft
from shopcrawl.studio.teach.outcome import Outcome, apply_rules
from shopcrawl.studio.teach.work import Work, desk_for, fragment
from shopcrawl.studio.words import RefusalError

router = APIRouter()


@router.post("/save")
def save(request: Request, work: Work, user: SignedIn, t: T) -> dict[str, Any]:
    """All of it or none. Where it would undo a colleague's work, it answers with a question instead."""
    desk = desk_for(request, work.url)
    if not desk.has_file:
        raise RefusalError("teach.errors.no_site", domain=desk.domain)
    name = Wording(t, desk.workspace.catalog).name
    with desk.memory.saving[desk.domain]:
        draft = Draft(desk, work.steps)
        for key, error in draft.faults.items():
            raise RefusalError("teach.errors.unsaved", name=name(key), cause=t.explain(error))
        if keys := draft.overruled(work.seen):
            question = t("teach.overrule", names=", ".join(map(name, keys)))
            return {"question": question, "seen": {key: draft.version_of(key) for key in keys}}
        draft.save()
    if draft.steps:
        note_edit(desk.store.database, desk.domain, user.name, "rules", ", ".join(draft.steps))
    if not draft.steps or not count_present(desk.store.database, desk.domain):
        return {"message": t("teach.saved_for_crawl")}
    # An earlier save that is still being applied is reported together with this one.
    earlier = _outcome(request, user.name, desk.domain)
    keys = [*(earlier.tallies if earlier and not earlier.ended.is_set() else ()), *draft.steps]
    outcome = apply_rules(desk.store, rereader_of(request), desk.domain, keys)
    request.app.state.teach_outcomes.put((user.name, desk.domain), outcome)
    return {"message": t("teach.saved"), "applying": True}


@router.get("/outcome")
def show_outcome(request: Request, domain: str, user: SignedIn, workspace: FreshWorkspace, t: T) -> dict[str, Any]:
    """Of the user's last save on the site. A studio that has been restarted knows none."""
    if not (outcome := _outcome(request, user.name, domain)):
        return {"ended": True, "html": ""}
    if not outcome.ended.is_set():
        return {
            "ended": False,
            "html": fragment(request, "teach/applying.html", state=rereader_of(request).state(domain)),
        }
    context = {"outcome": outcome, "domain": domain, "wording": Wording(t, workspace.catalog)}
    return {"ended": True, "html": fragment(request, "teach/outcome.html", **context)}


def _outcome(request: Request, name: str, domain: str) -> Outcome | None:
    outcome: Outcome | None = request.app.state.teach_outcomes.get((name, domain))
    return outcome
