"""Answers for a browser: a rendered page, or a redirect that carries a message to the next one."""

import hmac
import re
from functools import cache
from typing import Any, Literal, NamedTuple
from urllib.parse import quote, unquote

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.extraction.sites.local import LOCAL_ENDING
from shopcrawl.monitoring.delivery.alerts import has_alerts
from shopcrawl.store.studio.guide import is_guided
from shopcrawl.studio.cookies import FLASH, csrf_token, keep_visitor, read_cookie, set_cookie
from shopcrawl.studio.recording import undoable
from shopcrawl.studio.screens import FOLDER, SCREENS, menu, section_of, step_of
from shopcrawl.studio.words import LANGUAGES, Words, words_for
from shopcrawl.workspace import Workspace

Tone = Literal["good", "warn", "bad"]
THEN = "then"
"""A field of a posted address: where to go afterwards, in place of the route's own screen."""
_LONGEST_FLASH = 400
_FLASH_SECONDS = 60
_MOST_UNDONE = 150
"""A cookie holds no more ids."""


class Flash(NamedTuple):
    tone: str
    text: str
    undoable: list[str]


def render(request: Request, template: str, /, status_code: int = 200, **context: Any) -> HTMLResponse:
    """`error=` puts a message above the page, for a form that is shown again."""
    words, token = words_for(request), csrf_token(request)
    user = getattr(request.state, "user", None)
    # Not on a page of failure, whose cause may be the database.
    may_ask = user and template != "failure.html"
    database, scheduler = request.app.state.store.database, request.app.state.scheduler
    common = {
        "request": request,
        "user": user,
        "menu": menu(user.is_manager) if user else [],
        "delivery_waits": bool(may_ask and has_alerts(database)),
        "guided": bool(user and may_ask and user.is_manager and is_guided(database)),
        "is_scheduling": bool(scheduler and scheduler.is_running),
        "csrf_token": token,
        "csrf": Markup('<input type="hidden" name="csrf" value="{}">').format(token),
        "flash": _flash(request),
        "error": None,
    }
    response = HTMLResponse(_environment(words).get_template(template).render(common | context), status_code)
    keep_visitor(request, response)
    if read_cookie(request, FLASH):
        set_cookie(request, response, FLASH, "")
    return response


def redirect(request: Request, path: str, message: str = "", tone: Tone = "good") -> RedirectResponse:
    """Only ever to a path of the studio, so `path` may come from a form. The message offers an Undo."""
    if request.method == "POST":
        path = request.query_params.get(THEN, path)
    response = RedirectResponse(path if re.fullmatch(r"/(?![/\\])[^\x00-\x1f]*", path) else "/", 303)
    if message:
        ids = undoable(request)
        offered = "-".join(ids) if len(ids) <= _MOST_UNDONE else ""
        text = f"{tone}.{offered}.{quote(message[:_LONGEST_FLASH], safe='', errors='replace')}"
        set_cookie(request, response, FLASH, f"{_signature(request, text)}.{text}", _FLASH_SECONDS)
    return response


def warm_up(workspace: Workspace) -> None:
    """Loads what a first request would wait for: the workspace's files, the words and the Czech templates."""
    workspace.faults()
    for language in LANGUAGES:
        Words(language)("shell.save")
        Words(language).note("")
    environment = _environment(Words(LANGUAGES[0]))
    for name in environment.list_templates():
        environment.get_template(name)


def _flash(request: Request) -> Flash | None:
    signature, _, text = read_cookie(request, FLASH).partition(".")
    if not hmac.compare_digest(signature.encode(), _signature(request, text).encode()):
        return None
    tone, ids, message = text.split(".", 2)
    return Flash(tone, unquote(message), ids.split("-") if ids else [])


def _signature(request: Request, text: str) -> str:
    return hmac.new(request.app.state.secret, text.encode(), "sha256").hexdigest()


@cache
def _environment(words: Words) -> Environment:
    own = PrefixLoader({name: FileSystemLoader(FOLDER / name / "templates") for name in SCREENS})
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(FOLDER / "templates"), own]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(t=words, section_of=section_of, step_of=step_of)
    environment.filters.update(moment=words.moment, number=words.number, original=_original, unquote=unquote)
    return environment


def _original(url: str) -> str:
    """Where a browser can open a document. The host of a file or a feed's entry is made up, so the studio serves it."""
    if is_feed(url.split("/")[2]):
        return f"/review/source?url={quote(url, safe='')}"
    return f"/original?url={quote(url, safe='')}" if url.split("/")[2].endswith(LOCAL_ENDING) else url
