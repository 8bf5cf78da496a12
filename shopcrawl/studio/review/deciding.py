"""Decisions on one item and on many."""

import threading
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from pydantic import AwareDatetime, BaseModel, Field

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.shop.review.items import GoneError, Item
from shopcrawl.store import Store
from shopcrawl.store.columns import storable_text
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.studio.listing import A_PAGE
from shopcrawl.store.studio.review import last_decision
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.pages import redirect
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.teach.desk import Desk as TeachingDesk

router = APIRouter()
# A picked alternative is taught before the database is locked, so the second of two people must not get that far.
_ONE_AT_A_TIME = threading.Lock()
_Id = Annotated[int | None, Field(gt=0, lt=10**15)]
_DESK = "/review"
_LONGEST_ECHO = 100
_LONGEST_TYPED = 1000


class Answer(BaseModel):
    action: Action
    item: str
    option: int = 1
    text: str = ""
    back: str = ""
    """The query of the queue's page."""
    following: str = ""
    """The item to show next."""
    # These only serve to say who has decided the item meanwhile.
    product_id: _Id = None
    page_id: _Id = None
    parameter: str | None = None
    listed_at: AwareDatetime | None = None


class Answers(BaseModel):
    action: Action
    items: list[str] = Field([], max_length=A_PAGE)
    text: str = ""
    back: str = ""


@router.post("/review/decide")
def decide(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    user: SignedIn,
    t: T,
    given: Annotated[Answer, Form()],
) -> Response:
    say, desk, told = Wording(t, workspace.catalog), Desk(store, workspace), list[Message]()
    choice = Choice(given.action, user.name, given.option if given.action is Action.ACCEPTED else 1, given.text)
    onward = desk_address(_DESK, given.back, given.following)
    try:
        if given.action is Action.CORRECTED and not given.text.strip():
            return redirect(request, desk_address(_DESK, given.back, given.item), t("review.type_first"), "bad")
        with _ONE_AT_A_TIME:
            item = desk.item(given.item)
            # Through Teach, which checks each address that it downloads.
            teaching = TeachingDesk(workspace, store, request.app.state.teach, item.url) if item.url else None
            desk.decide(
                [item.id], choice, told.append, (lambda _, urls: teaching.taught_pages(urls)) if teaching else None
            )
    except GoneError:
        return redirect(request, onward, _why_gone(store, say, given), "bad")
    except InputError as error:
        return redirect(request, desk_address(_DESK, given.back, given.item, given.text), t.explain(error), "bad")
    value = choice.text if given.action is Action.CORRECTED else ""
    if given.action is Action.ACCEPTED and item.options:
        value = say.answer(choice.picked(item).value, item.scope.parameter)
    what = say.name(item.scope.parameter, item.category) if item.scope.parameter else t("review.kinds.match")
    done = f"{t('review.done.' + given.action)}: {what} {value[:_LONGEST_ECHO]}".strip()
    return redirect(request, onward, " ".join([f"{done} ({item.code or item.url}).", *map(t.note, told)]))


@router.post("/review/decide-all")
def decide_all(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    user: SignedIn,
    t: T,
    given: Annotated[Answers, Form()],
) -> Response:
    desk, back, ids = Desk(store, workspace), desk_address(_DESK, given.back), list(dict.fromkeys(given.items))
    if not ids:
        return redirect(request, back, t("review.select_first"), "warn")
    if (given.action is Action.CORRECTED) != bool(given.text.strip()):
        return redirect(request, back, t("review.typed_unused" if given.text.strip() else "review.type_first"), "bad")
    try:
        with _ONE_AT_A_TIME:
            items = [desk.item(each) for each in ids]
            # The first of several pages' values is no likelier than the others.
            plain = [item.id for item in items if given.action is not Action.ACCEPTED or _has_favourite(item)]
            desk.decide(plain, Choice(given.action, user.name, text=given.text), lambda _: None)
    except GoneError:
        return redirect(request, back, t("review.some_gone"), "bad")
    except InputError as error:
        return redirect(request, back, f"{t('review.none_saved')} {t.explain(error)}", "bad")
    done = f"{t('review.done.' + given.action)}: {t('review.items', n=len(plain))}."
    if left := len(ids) - len(plain):
        return redirect(request, back, f"{done} {t('review.left', n=left)}", "warn")
    return redirect(request, back, done)


def _has_favourite(item: Item) -> bool:
    return item.kind in ("page", "push") or len(item.options) == 1


def desk_address(path: str, back: str, item: str = "", typed: str = "") -> str:
    """`typed` is a refused correction, to be shown again."""
    own = urlencode({name: text for name, text in (("item", item), ("typed", typed[:_LONGEST_TYPED])) if text})
    return f"{path}?{'&'.join(filter(None, (back, own)))}".removesuffix("?")


def _why_gone(store: Store, say: Wording, given: Answer) -> str:
    with store.database.reading() as connection:
        last = last_decision(connection, given.product_id, given.page_id, storable_text(given.parameter or "") or None)
    if not (last and given.listed_at and last.decided_at >= given.listed_at):
        return say.t("review.changed_meanwhile")
    outcome = f"{say.term('events', last.action)} {say.answer(last.text or '', last.parameter)[:_LONGEST_ECHO]}".strip()
    return say.t("review.decided_meanwhile", name=last.decided_by, outcome=outcome)
