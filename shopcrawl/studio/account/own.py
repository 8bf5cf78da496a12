"""A user's own account."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Request, Response

from shopcrawl.store.studio.keys import Kind, digest, is_live, issue_key, live_keys, revoke_keys
from shopcrawl.store.studio.users import User
from shopcrawl.studio.access import OpenStore, SignedIn, T, open_store
from shopcrawl.studio.account.credentials import SHORTEST_PASSWORD, clean_name, hash_password, replace_password
from shopcrawl.studio.account.entrance import Field, try_password, with_session
from shopcrawl.studio.cookies import SESSION, read_cookie, set_cookie
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.results import NOT_KEPT, redirect_showing, take_result

router = APIRouter()


@router.get("/account")
def account(request: Request, user: SignedIn) -> Response:
    response = _page(request, user, **take_result(request))
    response.headers.update(NOT_KEPT)
    return response


@router.post("/logout")
def logout(request: Request, store: OpenStore, user: SignedIn) -> Response:
    with store.database.writing() as connection:
        revoke_keys(connection, Kind.SESSION, user, digest(read_cookie(request, SESSION)))
    response = redirect(request, "/login")
    set_cookie(request, response, SESSION, "")
    return response


@router.post("/account/password")
def change_password(request: Request, user: SignedIn, t: T, current: Field = "", password: Field = "") -> Response:
    if not try_password(request, user.name, current):
        return redirect(request, "/account", t("account.errors.current"), "bad")
    hashed = hash_password(password)
    with _writing_signed_in(request) as connection:
        replace_password(connection, user, hashed)
        secret = issue_key(connection, Kind.SESSION, user)
        # The account stays in the same hands, so the shop's programs keep their tokens.
        kept = t("account.tokens_kept") if live_keys(connection, Kind.TOKEN, user) else ""
    return with_session(
        request, redirect(request, "/account", f"{t('account.password_changed')} {kept}".strip()), secret
    )


@router.post("/account/sessions/revoke")
def sign_out_elsewhere(request: Request, user: SignedIn, t: T) -> Response:
    with _writing_signed_in(request) as connection:
        revoke_keys(connection, Kind.SESSION, user)
        secret = issue_key(connection, Kind.SESSION, user)
    return with_session(request, redirect(request, "/account", t("account.signed_out_elsewhere")), secret)


@router.post("/account/tokens")
def add_token(request: Request, user: SignedIn, label: Field = "") -> Response:
    with _writing_signed_in(request) as connection:
        token = issue_key(connection, Kind.TOKEN, user, clean_name(label))
    return redirect_showing(request, "/account", token=token)


@router.post("/account/tokens/revoke")
def revoke_token(request: Request, store: OpenStore, user: SignedIn, t: T, key: Field) -> Response:
    with store.database.writing() as connection:
        revoke_keys(connection, Kind.TOKEN, user, key)
    return redirect(request, "/account", t("account.token_revoked"))


@contextmanager
def _writing_signed_in(request: Request) -> Iterator[sa.Connection]:
    """Checks the session again, or a request under way during a reset would leave a key that outlives it."""
    with open_store(request).database.writing() as connection:
        if not is_live(connection, Kind.SESSION, read_cookie(request, SESSION)):
            raise HTTPException(401, "shell.errors.sign_in")
        yield connection


def _page(request: Request, user: User, token: str | None = None) -> Response:
    with open_store(request).database.reading() as connection:
        tokens, sessions = (live_keys(connection, kind, user) for kind in (Kind.TOKEN, Kind.SESSION))
    context = {"tokens": tokens, "elsewhere": len(sessions) - 1, "token": token, "least": SHORTEST_PASSWORD}
    return render(request, "account/account.html", 200, **context)
