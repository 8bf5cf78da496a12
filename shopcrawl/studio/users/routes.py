from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response

from shopcrawl.store.studio.keys import Kind, live_keys
from shopcrawl.store.studio.users import Role, all_users, folded
from shopcrawl.studio.access import Manager, OpenStore, T, manager, open_store
from shopcrawl.studio.account.credentials import SHORTEST_PASSWORD
from shopcrawl.studio.account.entrance import Field
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.results import NOT_KEPT, redirect_showing, take_result
from shopcrawl.studio.users import staff
from shopcrawl.studio.words import RefusalError

RoleField = Annotated[Role, Form()]
router = APIRouter(dependencies=[Depends(manager)])


@router.get("/users")
def list_users(request: Request) -> Response:
    response = _page(request, **take_result(request))
    response.headers.update(NOT_KEPT)
    return response


@router.post("/users")
def add(
    request: Request, store: OpenStore, user: Manager, t: T, role: RoleField, name: Field = "", password: Field = ""
) -> Response:
    try:
        link = staff.add(store, name, role, password, user)
    except RefusalError as error:
        return _page(request, 400, error=t.explain(error), name=name, role=role)
    return _link_page(request, name, link) if link else redirect(request, "/users", t("users.added", name=name))


@router.post("/users/role")
def change_role(request: Request, store: OpenStore, user: Manager, t: T, name: Field, role: RoleField) -> Response:
    staff.change_role(store, name, role)
    message = t("users.role_changed", name=name, role=t(f"shell.roles.{role}"))
    return redirect(request, "/account" if folded(name) == folded(user.name) else "/users", message)


@router.post("/users/reset")
def reset(request: Request, store: OpenStore, user: Manager, name: Field) -> Response:
    return _link_page(request, name, staff.reset(store, name, user))


@router.post("/users/remove")
def remove(request: Request, store: OpenStore, t: T, name: Field) -> Response:
    staff.remove(store, name)
    return redirect(request, "/users", t("users.removed", name=name))


def _link_page(request: Request, name: str, path: str) -> Response:
    return redirect_showing(request, "/users", invited=name, link=str(request.base_url).rstrip("/") + path)


def _page(request: Request, status: int = 200, **context: Any) -> Response:
    with open_store(request).database.reading() as connection:
        everyone = all_users(connection)
        rows = [
            (each, len(live_keys(connection, Kind.TOKEN, each)), staff.is_last_manager(each, everyone))
            for each in everyone
        ]
    context = {"name": "", "role": Role.OPERATOR, "link": None} | context
    return render(request, "users/users.html", status, rows=rows, least=SHORTEST_PASSWORD, **context)
