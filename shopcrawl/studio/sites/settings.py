"""A site's settings: the common ones in a form, and the whole file as text."""

from difflib import unified_diff
from typing import Any

from fastapi import APIRouter, Request, Response

from shopcrawl.base.errors import FileError, InputError
from shopcrawl.base.files.documents import MAX_YAML_BYTES
from shopcrawl.base.files.merging import Fields, merge_text
from shopcrawl.base.files.text import read_text
from shopcrawl.base.locales import LANGUAGES
from shopcrawl.extraction.page.address import host_of, is_under, typed_url
from shopcrawl.extraction.sites.editing import put_settings, schedule_text, settings_of
from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.shop.refresh import refresh
from shopcrawl.store.studio.edits import note_edit
from shopcrawl.studio.access import FreshWorkspace, Manager, OpenStore, T
from shopcrawl.studio.forms import Draft, SentDraft, explain, tidy
from shopcrawl.studio.pages import redirect, render
from shopcrawl.studio.sites.access import KnownDomain, TheCrawler, site_path
from shopcrawl.studio.words import RefusalError

SCHEDULES = {"": "never", "30 2 * * *": "nightly", "30 2 * * MON": "weekly", "30 2 1 * *": "monthly"}
OWN_SCHEDULE = "own"
router = APIRouter()


@router.get("/sites/{domain}/settings")
def settings_form(request: Request, user: Manager, domain: KnownDomain, workspace: FreshWorkspace) -> Response:
    try:
        current = settings_of(workspace.site(domain).file)
    except FileError:
        return redirect(request, f"{site_path(domain)}/file")
    return _settings_page(request, domain, Draft(current, current))


@router.post("/sites/{domain}/settings")
def save_settings(
    request: Request,
    user: Manager,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    draft: SentDraft,
) -> Response:
    if draft["schedule"] == OWN_SCHEDULE:
        draft.fields["schedule"] = draft["cron"]
    try:
        draft.fields |= _checked(draft, domain)
        with workspace.edit_site(domain, anchored=True) as (document, site):
            old = settings_of(site.file)
            new = draft.merge(old, ["start_urls"])
            put_settings(document, old, new)
    except InputError as error:
        status, message = explain(t, error, "sites.fields")
        return _settings_page(request, domain, draft, status_code=status, error=message)
    if changed := [name for name in new if new[name] != old[name]]:
        note_edit(store.database, domain, user.name, "settings", ", ".join(changed))
        refresh(store, workspace)
    return redirect(request, site_path(domain), t("sites.saved"))


@router.get("/sites/{domain}/file")
def file_form(request: Request, user: Manager, domain: KnownDomain, workspace: FreshWorkspace) -> Response:
    current = {"text": read_text(workspace.site_path(domain), MAX_YAML_BYTES)}
    try:
        workspace.site(domain)
    except FileError as fault:
        return _file_page(request, domain, Draft(current, current), fault=fault)
    return _file_page(request, domain, Draft(current, current))


@router.post("/sites/{domain}/file")
def save_file(
    request: Request,
    user: Manager,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    t: T,
    draft: SentDraft,
) -> Response:
    base, mine = _lines(draft.base.get("text", "")), _lines(draft["text"])

    def change(current: str) -> str:
        """Leaves in the draft what is to be shown if this fails, so that an error's line number is right."""
        merged = merge_text(base, mine, _lines(current))
        draft.fields, draft.base = {"text": current if merged is None else merged}, {"text": current}
        if merged is None:
            raise RefusalError("sites.errors.overlap")
        return merged

    try:
        workspace.edit_site_text(domain, change)
    except FileError as fault:
        return _file_page(request, domain, draft, status_code=400, fault=fault)
    except RefusalError as error:
        unsaved = list(unified_diff(base.split("\n"), mine.split("\n"), lineterm=""))[2:]
        return _file_page(request, domain, draft, status_code=409, error=t.explain(error), unsaved=unsaved)
    if mine != base:
        note_edit(store.database, domain, user.name, "file")
        refresh(store, workspace)
    return redirect(request, site_path(domain), t("sites.saved"))


@router.post("/sites/{domain}/remove")
def remove(
    request: Request,
    user: Manager,
    domain: KnownDomain,
    workspace: FreshWorkspace,
    store: OpenStore,
    crawler: TheCrawler,
    t: T,
) -> Response:
    if crawler.is_running(domain):
        return redirect(request, site_path(domain), t("sites.errors.stop_first"), "warn")
    kept = workspace.remove_site(domain)
    note_edit(store.database, domain, user.name, "site_removed", kept.name)
    return redirect(request, "/sites", t("sites.removed"))


def web_address(text: str) -> str:
    try:
        return typed_url(text)
    except InputError:
        raise RefusalError("sites.errors.url", url=text) from None


def _checked(draft: Draft, domain: str) -> Fields:
    """The validated addresses and schedule, spelt as `settings_of` does, so that an unchanged one compares equal."""
    urls = [_own_url(line, domain) for line in tidy(draft["start_urls"]).splitlines() or [""]]
    schedule = draft["schedule"].strip()
    try:
        schedule = schedule and schedule_text(Schedule.model_validate(schedule))
    except ValueError:
        raise RefusalError("sites.errors.schedule", schedule=schedule) from None
    return {"start_urls": "\n".join(urls), "schedule": schedule}


def _own_url(text: str, domain: str) -> str:
    url = web_address(text)
    if not is_under(host_of(url), domain):
        raise RefusalError("sites.errors.foreign", url=url, domain=domain)
    return url


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").rstrip("\n") + "\n"


def _settings_page(request: Request, domain: str, draft: Draft, **context: Any) -> Response:
    context |= {"schedules": SCHEDULES, "own": OWN_SCHEDULE, "languages": LANGUAGES}
    return render(request, "sites/settings.html", domain=domain, draft=draft, **context)


def _file_page(request: Request, domain: str, draft: Draft, **context: Any) -> Response:
    context = {"fault": None, "unsaved": []} | context
    return render(request, "sites/file.html", domain=domain, draft=draft, **context)
