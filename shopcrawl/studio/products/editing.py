"""Changing, clearing and giving back one value of a product."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.values.model import BETWEEN_MEMBERS
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.store.columns import storable_text
from shopcrawl.store.shop.decisions import Action
from shopcrawl.studio.access import FreshWorkspace, OpenStore, SignedIn, T
from shopcrawl.studio.pages import redirect
from shopcrawl.studio.products.detail import Refused, product_page, version_of
from shopcrawl.studio.products.wording import Wording

router = APIRouter()


class Change(BaseModel):
    code: str
    parameter: str
    action: Literal["corrected", "cleared", "returned"]
    text: str = ""
    ticked: list[str] = []
    """The choices of a parameter that takes several."""
    seen: str | None = None
    """The `version_of` the value that the form showed."""


@router.post("/products/value")
def change_value(
    request: Request,
    store: OpenStore,
    workspace: FreshWorkspace,
    user: SignedIn,
    t: T,
    change: Annotated[Change, Form()],
) -> Response:
    code, key, text = (
        storable_text(change.code),
        storable_text(change.parameter),
        change.text or BETWEEN_MEMBERS.join(change.ticked),
    )
    desk = Desk(store, workspace)
    try:
        if change.seen not in (None, version_of(store, code, key)):
            return product_page(request, code, Refused(key, text, t("decisions.value.changed_meanwhile")), 409)
        if change.action == "returned":
            desk.give_back(code, key, user.name)
        elif change.action == "cleared":
            desk.overrule(Choice(Action.REJECTED, user.name, is_clearing=True), code, parameter=key)
        elif text.strip():
            desk.overrule(Choice(Action.CORRECTED, user.name, text=text), code, parameter=key)
        else:
            return product_page(request, code, Refused(key, text, t("review.type_first")), 400)
    except InputError as error:
        return product_page(request, code, Refused(key, text, t.explain(error)), 400)
    done = t(f"decisions.value.{change.action}", name=Wording(t, workspace.catalog).name(key))
    return redirect(request, f"/products/product?{urlencode({'code': code})}", done)
