"""Answers to questions about many values."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from shopcrawl.base.errors import InputError
from shopcrawl.shop.review.answering import Given
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.shop.review.items import GoneError
from shopcrawl.shop.review.questions import MOST_FORMS
from shopcrawl.store import Store
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.studio.edits import CATALOG, note_edit
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T, manager
from shopcrawl.studio.pages import redirect
from shopcrawl.studio.review.deciding import desk_address

router = APIRouter()


class Reply(BaseModel):
    action: Action
    question: str = Field(pattern="^q")
    option: int = 1
    text: str = ""
    is_new: bool = False
    forms: list[int] = Field([], max_length=MOST_FORMS)
    has_boxes: bool = False
    """Whether the forms could be ticked, so that none means none."""
    back: str = ""
    following: str = ""


@router.post("/review/answer")
def answer(
    request: Request, store: OpenStore, workspace: FreshWorkspace, user: SignedIn, t: T, reply: Annotated[Reply, Form()]
) -> Response:
    if reply.is_new:
        manager(request)
    here = desk_address("/review", reply.back, reply.question, "" if reply.is_new else reply.text)
    onward = desk_address("/review", reply.back, reply.following)
    if reply.has_boxes and not reply.forms:
        return redirect(request, here, t("review.pick_forms"), "warn")
    option = reply.option if reply.action is Action.ACCEPTED else 1
    choice = Choice(reply.action, user.name, option, reply.text, tuple(reply.forms), reply.is_new)
    try:
        [given] = Desk(store, workspace).decide([reply.question], choice, lambda _: None)
    except GoneError:
        return redirect(request, desk_address("/review", reply.back), t("review.changed_meanwhile"), "bad")
    except InputError as error:
        return redirect(request, here, t.explain(error), "bad")
    _note_catalog(store, given, user.name)
    done = f"{t('review.done.' + reply.action)}: {t('review.values', n=given.count)}."
    if given.left:
        return redirect(request, onward, f"{done} {t('review.uncovered', n=given.left)}", "warn")
    return redirect(request, onward, done)


def _note_catalog(store: Store, given: Given, by: str) -> None:
    if given.answer.taught:
        note_edit(store.database, CATALOG, by, "parameter_changed", given.answer.parameter or "")
