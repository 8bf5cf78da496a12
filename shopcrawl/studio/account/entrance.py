"""What a visitor can do before signing in."""

import math
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Form, HTTPException, Request, Response

from shopcrawl.store.studio.keys import LIFETIMES, Kind, issue_key
from shopcrawl.store.studio.users import User, all_users, password_hash
from shopcrawl.studio.access import OpenStore, T, open_store, session_user
from shopcrawl.studio.account.credentials import SHORTEST_PASSWORD, Proof, authenticate, link_owner, use_link
from shopcrawl.studio.account.throttle import Throttle
from shopcrawl.studio.cookies import SESSION, check_csrf, set_cookie
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.words import LANGUAGE_COOKIE, LANGUAGES, RefusalError, words_for

Field = Annotated[str, Form()]
public = APIRouter(dependencies=[Depends(check_csrf)])
_YEAR = 365 * 24 * 3600


def install(app: FastAPI) -> None:
    app.state.throttle = Throttle()


@public.get("/login")
def login_form(request: Request, store: OpenStore, next: str = "/") -> Response:
    if session_user(request):
        return redirect(request, next)
    with store.database.reading() as connection:
        is_new = not all_users(connection)
    return render(request, "account/login.html", name="", next=next, is_new=is_new)


@public.post("/login")
def login(request: Request, t: T, name: Field = "", password: Field = "", next: Field = "/") -> Response:
    if proof := try_password(request, name, password):
        return start_session(request, proof, redirect(request, next))
    error = t("account.errors.wrong")
    return render(request, "account/login.html", 401, name=name, next=next, is_new=False, error=error)


@public.get("/setup/{secret}")
def setup_form(request: Request, store: OpenStore, secret: str) -> Response:
    return _setup_page(request, _owner(request, secret), "")


@public.post("/setup/{secret}")
def setup(request: Request, store: OpenStore, t: T, secret: str, name: Field = "", password: Field = "") -> Response:
    owner = _owner(request, secret)
    try:
        proof = use_link(store, secret, name, password)
    except RefusalError as error:
        return _setup_page(request, owner, name, t.explain(error))
    request.app.state.throttle.forgive(proof.user.name)
    return start_session(request, proof, redirect(request, "/", t("account.welcome")))


@public.get("/language/{language}")
def choose_language(request: Request, language: str, next: str = "/") -> Response:
    response = redirect(request, next)
    if language in LANGUAGES:
        response.set_cookie(LANGUAGE_COOKIE, language, _YEAR, httponly=True)
    return response


def try_password(request: Request, name: str, password: str) -> Proof | None:
    throttle: Throttle = request.app.state.throttle
    if seconds := throttle.wait(name, request.client.host if request.client else ""):
        message = words_for(request)("account.errors.throttled", n=math.ceil(seconds / 60))
        raise HTTPException(429, message, {"Retry-After": str(seconds)})
    if proof := authenticate(open_store(request), name, password):
        throttle.forgive(name)
    return proof


def start_session(request: Request, proof: Proof, response: Response) -> Response:
    with open_store(request).database.writing() as connection:
        # Checking a password is slow, and a reset may have come meanwhile.
        if password_hash(connection, proof.user) != proof.hashed:
            raise HTTPException(401, "shell.errors.sign_in")
        secret = issue_key(connection, Kind.SESSION, proof.user)
    return with_session(request, response, secret)


def with_session(request: Request, response: Response, secret: str) -> Response:
    set_cookie(request, response, SESSION, secret, int(LIFETIMES[Kind.SESSION].total_seconds()))
    return response


def _owner(request: Request, secret: str) -> User | None:
    with open_store(request).database.reading() as connection:
        return link_owner(connection, secret)


def _setup_page(request: Request, owner: User | None, name: str, error: str | None = None) -> Response:
    status = 400 if error else 200
    return render(request, "account/setup.html", status, owner=owner, name=name, least=SHORTEST_PASSWORD, error=error)
